import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const PORT = process.env.TEST_PORT ?? "4317";
// A sub-path, as on GitHub Pages.
const SITE = `http://127.0.0.1:${PORT}/some/folder/`;

function chromium(): string {
  const lookUp = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return process.env.CHROMIUM ?? execFileSync("sh", ["-c", lookUp], { encoding: "utf8" }).trim();
}

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: SITE,
    viewport: { width: 1366, height: 768 },
    // The page then opens paused, so each test decides where the clock stands.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: chromium() },
  },
  webServer: { command: `npm run preview -- --port ${PORT} --strictPort --base /some/folder/`, url: SITE },
});
