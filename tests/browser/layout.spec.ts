import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./playground";

test("sliders, verdict, timeline and charts fit 1366×768", async ({ page, playground }) => {
  await playground.open();
  const parts = [
    playground.verdict,
    ...(await page.getByRole("slider").all()),
    ...(await page.getByRole("img").all()),
  ];
  expect(parts).toHaveLength(12);
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(768);
});

for (const [width, height] of [
  [390, 844],
  [320, 568],
] as const) {
  test(`at ${width} px the verdict and timeline stay in view of the sliders`, async ({
    page,
    playground,
  }) => {
    await page.setViewportSize({ width, height });
    await playground.open();
    await playground.seek(60, "1:00");
    const piledUp = await playground.picture();
    await playground.drag("Batch interval", 0.2, 0.6);
    await expect.poll(() => playground.picture()).not.toBe(piledUp);
    await expect(playground.verdict).toHaveText(/^stable/);
    await playground.drag("Variability", 0.2, 0.6);
    await expect(playground.verdict).toBeInViewport({ ratio: 1 });
    await expect(playground.timeline).toBeInViewport({ ratio: 1 });

    for (const fold of await page.locator("summary").all()) await fold.click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing wrong in the ${colorScheme} theme`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open();
    for (const fold of await page.locator("summary").all()) await fold.click();
    await playground.type("Batch interval", "0");
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
  });
}
