import { defineConfig } from "@playwright/test";
import { chromium } from "./product/chromium.ts";
import { reserveProductSettings } from "./product/settings.ts";

const { port, dataDir } = await reserveProductSettings();

export default defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../test-results",
  reporter: "list",
  forbidOnly: true,
  // One product with one worker: the checks for leftover processes need it idle between tests.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: `http://localhost:${port}`,
    launchOptions: chromium(),
    screenshot: "only-on-failure",
    actionTimeout: 20_000,
  },
  webServer: {
    command: "node bin/start",
    cwd: "..",
    env: { PORT: port, PROCTOR_DATA_DIR: dataDir },
    // Playwright hands the named group to the tests as PROCTOR_E2E_SIGN_IN_LINK.
    wait: { stdout: /(?<proctor_e2e_sign_in_link>http:\S+\/sign-in\?secret=[\w-]+)\W/ },
    timeout: 600_000,
    gracefulShutdown: { signal: "SIGINT", timeout: 30_000 },
  },
});
