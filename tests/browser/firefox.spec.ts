// Playwright drives only its own build of Firefox, so Puppeteer drives the system's, over WebDriver BiDi.
import { pathToFileURL } from "node:url";
import puppeteer, { type Page } from "puppeteer-core";
import { program } from "./programs";
import { expect, test } from "./playground";

/** Random arrivals, costs and stragglers, so that any difference in the maths would show. */
const LINK = "#scenario=paper-1&engine=dstream&arrivals.cv=2&arrivals.kind=gamma&stragglers={}";

/** Updates, telemetry and checks of the connection, beyond those that Puppeteer's profile turns off. */
const NO_CALLING_OUT = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // No name is looked up, so nothing that this list misses can find its server.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "telemetry.fog.test.localhost_port": -1,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
};

async function click(page: Page, text: string): Promise<void> {
  await page.locator(`button::-p-text(${text})`).click();
}

async function batches(page: Page): Promise<string> {
  await page.locator("[aria-label='Playback speed']").fill("Infinity");
  await page.locator("[aria-label=Play]").click();
  await page.waitForFunction(() =>
    /^(.+) of \1$/.test(String(document.querySelector("[aria-label=Time]")?.ariaValueText)),
  );
  // The export is read on its way to the download.
  const exported = await page.evaluateHandle(() => ({
    text: new Promise<string>((resolve) => {
      HTMLAnchorElement.prototype.click = function (this: HTMLAnchorElement) {
        resolve(fetch(this.href).then((response) => response.text()));
      };
    }),
  }));
  await click(page, "File");
  await click(page, "Export batches as CSV");
  return exported.evaluate(({ text }) => text);
}

test("Firefox gives Chromium's batches, hosted and from the single file", async ({ playground, baseURL }) => {
  test.slow();
  await playground.open(LINK);
  await playground.playToEnd();
  const expected = await playground.csv();
  expect(expected.split("\n").length).toBeGreaterThan(100);

  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: { width: 1366, height: 768 },
    extraPrefsFirefox: { ...NO_CALLING_OUT, "ui.prefersReducedMotion": 1 },
    // Without this, a release build ignores the address given for its remote settings.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1" },
  });
  try {
    for (const site of [String(baseURL), pathToFileURL("dist/microbatch.html").href]) {
      const page = await firefox.newPage();
      const faults: unknown[] = [];
      page.on("pageerror", (error) => faults.push(error));
      await page.goto(site + LINK);
      // The fixes come from a worker.
      await page.waitForSelector("[aria-label=Fixes] button");
      expect(await batches(page)).toBe(expected);
      await click(page, "Map");
      await page.waitForSelector("[aria-label='Stability map']");
      expect(await page.evaluate(() => location.href)).toContain(`${site}#`);
      expect(faults).toEqual([]);
      await page.close();
    }
  } finally {
    await firefox.close();
  }
});
