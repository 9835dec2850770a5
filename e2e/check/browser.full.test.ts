import { expect, test } from "vitest";
import {
  ALL_PASS,
  checkingWithModel,
  edit,
  verdicts,
} from "../../apps/cli/src/check/fixtures/checking.ts";
import { findBrowser } from "../../bin/launcher/set-up/browser.ts";
import { freePort } from "../../bin/launcher/servers/ports.ts";

const SPEC = "e2e/pay.spec.js";

async function shop({ button = "Pay", sum = "a + b", script = "" }, replies = []) {
  const port = await freePort();
  const files = {
    "package.json": "{}",
    "playwright.config.js": `module.exports = {
      testDir: "e2e",
      expect: { timeout: 3000 },
      use: { baseURL: "http://127.0.0.1:${port}", actionTimeout: 3000, launchOptions: { args: ["--disable-background-networking", "--disable-component-update"] } },
      webServer: { command: "node server.js", port: ${port} },
    };`,
    "server.js": `const page = require("node:fs").readFileSync("index.html");
      require("node:http").createServer((_, response) => response.setHeader("content-type", "text/html").end(page)).listen(${port}, "127.0.0.1");`,
    "index.html": `<h1>Cart</h1><button onclick="due.textContent = total(20, 10)">${button}</button><button>Cancel</button>
      <p id="due" data-testid="due">0</p><script>const total = (a, b) => ${sum};${script}</script>`,
    [SPEC]: `const { expect, test } = require("@playwright/test");
      test("pays", async ({ page }) => {
        await page.goto("/");
        await page.getByRole("button", { name: "Pay" }).click();
        await expect(page.getByTestId("due")).toHaveText("30");
      });`,
  };
  return checkingWithModel(files, replies, { PROCTOR_BROWSER: findBrowser() });
}

test("a renamed button is the test's fault, and its mended locator passes", async () => {
  const project = await shop({ button: "Check out" });
  expect(project.json("analyze").groups).toMatchObject([
    { cause: "renamed-element", owner: "test", advice: expect.stringContaining("Check out") },
  ]);
  project.edit(SPEC, '"Pay"', '"Check out"');
  expect(verdicts(project.check())).toEqual(ALL_PASS);
});

test("a wrong total is the application's, and editing the test to match fails", async () => {
  const project = await shop({ sum: "a - b" });
  project.edit(SPEC, '"30"', '"10"');
  const report = project.check();
  expect(verdicts(report)).toEqual({ ...ALL_PASS, policy: "failed", ownership: "failed" });
  expect(report.findings.at(-1).message).toMatch(/application's fault.*"30".*"10"/);
});

test("mending a renamed button is no cover for matching a wrong total", async () => {
  const project = await shop({ button: "Check out", sum: "a - b" });
  project.edit(SPEC, '"Pay"', '"Check out"');
  project.edit(SPEC, '"30"', '"10"');
  expect(project.check().findings.filter(({ blocking }) => blocking)).toMatchObject([
    { gate: "ownership", rule: "beyond-diagnosis", line: 5 },
  ]);
});

test("a button that is missing from a page that threw is not taken for renamed", async () => {
  const project = await shop({ button: "Check out", script: "missing();" });
  expect(project.json("analyze").groups).toMatchObject([
    { cause: "page-exception", owner: "application" },
  ]);
});

test("heal mends the locator of a renamed button, in a sandbox", async () => {
  const project = await shop({ button: "Check out" }, [edit(SPEC, '"Pay"', '"Check out"')]);
  expect(await project.start(["heal"])).toMatchObject({ status: 0 });
  expect(project.read(SPEC)).toBe(project.files[SPEC].replace('"Pay"', '"Check out"'));
});

test("heal keeps no patch where a wrong total lies behind a renamed button", async () => {
  const renamed = edit(SPEC, '"Pay"', '"Check out"');
  const replies = [renamed, renamed + edit(SPEC, '"30"', '"10"')];
  const project = await shop({ button: "Check out", sum: "a - b" }, replies);
  const { stdout, status } = await project.start(["heal", "--attempts", "2", "--json"]);
  expect(JSON.parse(stdout).groups[0].attempts.map(({ problems }) => problems[0])).toEqual([
    expect.stringContaining("The application's fault"),
    expect.stringContaining("It takes out `30`"),
  ]);
  expect([status, project.read(SPEC)]).toEqual([1, project.files[SPEC]]);
});
