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

/** In milliseconds, with the clock at the run's end: the median of several moves of a mouse that drags the slider. */
export async function sliderToTimeline(page: Page, preset: string): Promise<number> {
  await open(page, `#scenario=${preset}`);
  const scrubber = page.getByRole("slider", { name: "Time", exact: true });
  await scrubber.fill((await scrubber.getAttribute("max")) ?? "0");
  await page.waitForTimeout(500);
  const slider = page.getByRole("slider", { name: /interval/i }).first();
  const { x, y, notch } = await slider.evaluate((input: HTMLInputElement) => {
    const { left, top, width, height } = input.getBoundingClientRect();
    const share = (input.valueAsNumber - Number(input.min)) / (Number(input.max) - Number(input.min));
    // The thumb's middle stops about 4% short of each end.
    return { x: left + width * (0.04 + 0.92 * share), y: top + height / 2, notch: width / 40 };
  });
  const clock = await slider.evaluateHandle((input: HTMLInputElement) => {
    const clock = { moved: 0, drawn: 0 };
    input.addEventListener("pointermove", ({ timeStamp }) => (clock.moved = timeStamp));
    // A paused page asks for frames only until it has drawn the new run.
    const askForFrame = window.requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (draw) =>
      askForFrame((timestamp) => {
        draw(timestamp);
        clock.drawn = performance.now();
      });
    return clock;
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  const times = [];
  for (const notches of [1, 2, 1, 0, 1, 2, 3]) {
    await page.mouse.move(x + notches * notch, y);
    await page.waitForTimeout(100);
    const { moved, drawn } = await clock.jsonValue();
    times.push(drawn > moved ? drawn - moved : Infinity);
  }
  await page.mouse.up();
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
