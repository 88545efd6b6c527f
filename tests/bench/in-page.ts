// Measurements of the built page, used as a person would use it.

import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";

async function open(page: Page, hash: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`/site/${hash}`);
  await page.getByRole("status").waitFor();
}

/** In bytes: all that the page asks for until it has played for a while. */
export async function firstDownload(page: Page): Promise<number> {
  const addresses = new Set<string>();
  page.on("request", (request) => addresses.add(request.url()));
  await open(page, "");
  await page.waitForTimeout(3000);
  let bytes = 0;
  for (const address of [...addresses].filter((address) => address.startsWith("http"))) {
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  }
  return bytes;
}

/** In milliseconds, with the clock at the run's end: the median of several moves of the slider. */
export async function sliderToTimeline(page: Page, preset: string): Promise<number> {
  await open(page, `#scenario=${preset}`);
  const scrubber = page.getByRole("slider", { name: "Time", exact: true });
  await scrubber.fill((await scrubber.getAttribute("max")) ?? "0");
  await page.waitForTimeout(500);
  const times = await page
    .getByRole("slider", { name: /interval/i })
    .first()
    .evaluate(async (slider: HTMLInputElement) => {
      // A paused page asks for frames only until it has drawn the new run.
      const askForFrame = window.requestAnimationFrame.bind(window);
      let lastDrawn = 0;
      window.requestAnimationFrame = (draw) =>
        askForFrame((timestamp) => {
          draw(timestamp);
          lastDrawn = performance.now();
        });
      const times = [];
      for (const step of [1, 1, -1, -1, -1, 1, 1]) {
        // Browsers deliver pointer moves at the start of a frame.
        await new Promise(askForFrame);
        const start = performance.now();
        slider.stepUp(step);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, 100));
        times.push(lastDrawn > start ? lastDrawn - start : Infinity);
      }
      return times;
    });
  return times.sort((a, b) => a - b)[3] ?? Infinity;
}

/** In milliseconds, from a click on the Map tab, with the workers yet to start. */
export async function timeMap(page: Page): Promise<{ firstPicture: number; complete: number }> {
  await open(page, "#scenario=paper-1&x=bi:0.25:10&y=conJobs:1:40");
  await page.waitForTimeout(1000);
  return page.getByText("Map", { exact: true }).evaluate(async (tab: HTMLElement) => {
    const start = performance.now();
    const timeUntil = async (holds: () => boolean) => {
      while (!holds()) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    };
    const progress = () => document.querySelector<HTMLProgressElement>('progress[aria-label="Runs done"]');
    tab.click();
    const firstPicture = await timeUntil(() => (progress()?.value ?? 0) > 0);
    if ((progress()?.max ?? 0) < 40 * 40) throw new Error("The map is smaller than 40 × 40");
    const map = document.querySelector('[aria-label="Stability map"]');
    return { firstPicture, complete: await timeUntil(() => map?.ariaBusy === "false") };
  });
}
