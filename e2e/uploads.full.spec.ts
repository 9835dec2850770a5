import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test, type Page } from "@playwright/test";
import { startSlack } from "@proctor/testkit";
import { newVisitor, startHosted } from "./product/hosted.ts";
import { scratchPath } from "./product/settings.ts";
import { addRepository, expectAccessible, faultsOf, open, scoreOf } from "./product/steps.ts";
import { commit, gitRepository } from "./projects/git-repository.ts";

const PROCTOR = join(import.meta.dirname, "../bin/proctor");

const testsOf = (checks: string): string =>
  `import { expect, test } from "vitest";\nimport { fee } from "./src/fee.js";\n\ntest("fee", () => {\n  ${checks}\n});\n`;
const WEAK = { "fee.test.js": testsOf("expect(fee(100)).toBe(0);") };
const STRONG = { "fee.test.js": testsOf("expect([49, 50, 100].map(fee)).toEqual([54, 0, 0]);") };

async function look(page: Page, name: string): Promise<void> {
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 800 });
  await page.screenshot({ path: test.info().outputPath(`${name}-narrow.png`), fullPage: true });
}

test("the CLI and the real Stryker upload to a history, of which Slack hears", async ({
  browser,
}) => {
  test.setTimeout(900_000);
  const folder = gitRepository("fees", {
    ".gitignore": "node_modules\nreport*\nstryker.config.json\n",
    "src/fee.js": "export function fee(total) {\n  return total >= 50 ? 0 : total + 5;\n}\n",
    ...WEAK,
  });
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    XDG_CONFIG_HOME: mkdtempSync(scratchPath("config-")),
  };
  async function run(command: string, words: string[], input = ""): Promise<string> {
    const running = promisify(execFile)(command, words, { cwd: folder, env });
    running.child.stdin?.end(input);
    return (await running).stdout;
  }
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  const installing = run("npm", [
    "install",
    "-D",
    "--ignore-scripts",
    "--no-audit",
    "@stryker-mutator/core",
    "vitest",
  ]);
  await using slack = await startSlack();
  await using hosted = await startHosted({ PROCTOR_SLACK_HOSTS: slack.url });
  const page = await newVisitor(browser, hosted);
  await open(page, hosted.operatorLink);
  await addRepository(page, folder);
  await page.waitForURL(/\/runs\//);

  await open(page, "/tokens");
  await page.getByRole("textbox", { name: "Name" }).fill("laptop");
  await page.getByRole("checkbox", { name: /^share/ }).check();
  await page.getByRole("button", { name: "Make token" }).click();
  const token = await page.getByRole("textbox", { name: "Your new token" }).inputValue();
  await expect(page.getByRole("list", { name: "Tokens" })).toContainText("laptop");
  await look(page, "tokens");
  expect(await run(PROCTOR, ["login", "--url", hosted.url], token)).toContain("as Local user");

  await installing;
  const pageIn = (output: string): string => String(/http:\S+\/runs\/[\w-]+/.exec(output)?.[0]);
  await open(page, pageIn(await run(PROCTOR, ["score", "--share", "--report", "report.json"])));
  await expect(faultsOf(page).first()).toContainText(/proctor score --only [\da-f]{16}/);
  await look(page, "uploaded-run");
  const again = await run(PROCTOR, ["upload", "report.json", "--link"]);
  expect(again).toContain("Already uploaded");
  const visitor = await newVisitor(browser, hosted);
  await open(visitor, String(/http:\S+\/share\/\w+/.exec(again)?.[0]));
  await expect(scoreOf(visitor)).toBeVisible();

  await page.getByRole("link", { name: "fees", exact: true }).click();
  await page.waitForURL(/\/repositories\//);
  const repository = page.url();
  await open(page, `${repository}/settings`);
  await page.getByLabel("Incoming webhook URL").fill(slack.url);
  await page.getByRole("button", { name: "Store webhook" }).click();
  await page.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("region", { name: "Slack" })).toContainText("was delivered");
  await look(page, "slack");

  env.STRYKER_DASHBOARD_API_KEY = token;
  async function stryker(reportType = "full"): Promise<string> {
    const dashboard = {
      baseUrl: `${hosted.url}/api/reports`,
      project: "github.com/team/fees",
      version: "feat/a",
      reportType,
    };
    const commandRunner = { command: "node node_modules/vitest/vitest.mjs run" };
    const options = { reporters: ["dashboard", "json"], concurrency: 1, commandRunner, dashboard };
    writeFileSync(join(folder, "stryker.config.json"), JSON.stringify(options));
    const output = await run(join(folder, "node_modules/.bin/stryker"), ["run"]);
    expect(output).toContain("Report available at");
    return pageIn(output);
  }
  await stryker();
  commit(folder, "Test the boundary", STRONG);
  await stryker();
  commit(folder, "Weaken the test", WEAK);
  const hosting = await stryker();
  const report = JSON.parse(readFileSync(join(folder, "reports/mutation/mutation.json"), "utf8"));
  const statuses: string[] = report.files["src/fee.js"].mutants.map(
    ({ status }: { status: string }) => status,
  );
  const survivors = statuses.filter((status) => status === "Survived").length;
  await open(page, hosting);
  await expect(page.getByRole("region", { name: "Findings" })).toContainText(`${survivors} back`);
  await look(page, "stryker-run");
  await expect.poll(() => slack.received.at(-1)).toContain(`${survivors} findings came back`);
  expect(slack.received).toHaveLength(2);
  expect(slack.received[1]).not.toContain("total");
  expect((await visitor.request.get(hosting, { maxRedirects: 0 })).ok()).toBe(false);

  await page.getByRole("link", { name: "History" }).click();
  await page.waitForURL(/branch=Stryker/);
  const { search: series } = new URL(page.url());
  await look(page, "stryker-trends");
  await open(page, `${repository}/findings${series}`);
  await look(page, "findings");
  const csv = await page.getByRole("link", { name: "Export as CSV" }).getAttribute("href");
  expect((await (await page.request.get(String(csv))).text()).trim().split("\n")).toHaveLength(
    survivors + 1,
  );
  await open(page, await stryker("mutationScore"));
  await look(page, "score-alone");

  // Any other request of this size is refused before it is read.
  const long = { language: "javascript", source: "// More.\n".repeat(200_000), mutants: [] };
  Object.assign(report.files, { "a.js": long, "b.js": long });
  writeFileSync(join(folder, "report.json"), JSON.stringify(report));
  expect(await run(PROCTOR, ["upload", "report.json"])).toContain("Uploaded as run");

  await open(page, "/tokens");
  await page.getByRole("button", { name: "Revoke laptop" }).click();
  await expect(page.getByText("None yet")).toBeVisible();
  await expect(run(PROCTOR, ["upload", "report.json"])).rejects.toThrow("revoked");
});
