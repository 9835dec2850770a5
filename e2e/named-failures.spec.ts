import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { expect, type Page } from "@playwright/test";
import { runProcesses } from "./product/processes.ts";
import { listenOnLoopback } from "./product/settings.ts";
import { addRepository, expectAccessible, RUN, scoreOf, waitForRunToEnd } from "./product/steps.ts";
import { test } from "./product/test.ts";
import { gitRepository } from "./projects/git-repository.ts";

const MARKER = `stray-${randomUUID()}`;

const PROJECT = {
  "requirements.txt": "pytest\n",
  "totals.py": "def total(a, b):\n    return a + b\n",
};

/** A test file whose test first starts a process that leaves its group, as a server might. */
function testThatStrays(name: string, body: string): string {
  return `import subprocess, sys, time
from totals import total

def ${name}():
    subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(300)", "${MARKER}"],
        start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
    )
    ${body}
`;
}

async function expectFailure(page: Page, name: string, cause: string | RegExp): Promise<void> {
  await waitForRunToEnd(page);
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(cause);
  await expect(page.getByRole("heading", { name: "What to do" })).toBeVisible();
  await expect(scoreOf(page)).toHaveCount(0);
  expect((await page.request.get(`${page.url()}/report.json`)).status()).toBe(404);
  await expect.poll(() => runProcesses(MARKER)).toEqual([]);
}

test("a red baseline names the failing test", async ({ page }) => {
  const tests = testThatStrays("test_two_and_two", "assert total(2, 2) == 5");
  await addRepository(page, gitRepository("red", { ...PROJECT, "test_totals.py": tests }));
  await expectFailure(page, "The tests already fail", "test_two_and_two");
  if (process.platform === "linux")
    await expect(page.getByRole("main")).toContainText("no network");
  await expectAccessible(page);
});

test("a project with no tests is not scored", async ({ page }) => {
  await addRepository(page, gitRepository("untested", PROJECT));
  await expectFailure(page, "No tests were found", "No score");
});

test("a wrong URL fails the checkout", async ({ page }) => {
  await using server = createServer((_request, response) => response.writeHead(404).end());
  await addRepository(page, `http://127.0.0.1:${await listenOnLoopback(server)}/team/missing.git`);
  await expectFailure(page, "The checkout failed", /not found/i);
});

test("a failing install shows the end of the installer's log", async ({ page }) => {
  const files = {
    ...PROJECT,
    "requirements.txt": "pytest\n./vendor/never-committed\n",
    "test_totals.py": testThatStrays("test_total", "assert total(2, 3) == 5"),
  };
  await addRepository(page, gitRepository("uninstallable", files));
  await expectFailure(page, "The install failed", "No score");
  await expect(page.getByRole("region", { name: "The end of the log" })).toContainText(
    "never-committed",
  );
  await expectAccessible(page);
});

test("an endless test is named and stopped, with what it started", async ({ page }) => {
  const files = {
    ...PROJECT,
    "proctor.yaml": "score: { testTimeout: 3 }\n",
    "test_totals.py": testThatStrays("test_waits_for_ever", "while total(1, 1): time.sleep(0.1)"),
  };
  await addRepository(page, gitRepository("endless", files));
  // Seeing it first shows that the check for leftovers would see it too.
  await expect
    .poll(() => runProcesses(MARKER).join("\n"), { ...RUN, intervals: [200] })
    .toContain(MARKER);
  await expectFailure(page, "A test never ends", "test_waits_for_ever");
});
