import { defineConfig } from "@playwright/test";
import { chromium } from "./product/chromium.ts";
import { reserveProductSettings } from "./product/settings.ts";

const { port, dataDir } = await reserveProductSettings();

const OWN_PRODUCT = ["access-walk", "github", "production", "set-up"].map(
  (name) => `${name}.spec.ts`,
);

/** For `npm run test:full`. Each starts its own product. */
const LONG = "*.full.spec.ts";

const usual = defineConfig({
  testMatch: "*.spec.ts",
  outputDir: "../test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  projects: [
    // The checks for leftover processes need the shared product idle between tests.
    { name: "shared product", testIgnore: [...OWN_PRODUCT, LONG], workers: 1 },
    { name: "own product", testMatch: OWN_PRODUCT },
  ],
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

export default process.env.TEST_FULL === "1"
  ? { ...usual, projects: [{ name: "long", testMatch: LONG, workers: 1 }], webServer: undefined }
  : usual;
