import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleProject } from "./testing/sample-project.ts";
import { faultsOf, replayDisagreements, verdictsOf } from "./testing/verdicts.ts";

const MANIFEST = { "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }' };

async function scoreWarm(files, options) {
  const project = sampleProject({ ...MANIFEST, ...files });
  const report = await project.score(options);
  // Only a warm runner lists the tests.
  expect(report.testFiles).not.toEqual({});
  return { project, report, verdicts: verdictsOf(report) };
}

test("every verdict on a project with a memo and a constant equals a real edit", async () => {
  const { project, report, verdicts } = await scoreWarm({
    "rates.ts": `
      const STRICT = true;
      let memo: number | undefined;
      export const rate = (zone: number): number => (memo ??= zone * zone);
      export const isStrict = (): boolean => STRICT;
    `,
    "rates.test.ts": `
      import { expect, test } from "vitest";
      import { isStrict, rate } from "./rates";

      test("fills the memo", () => void rate(3));
      test("reads the memo", () => expect(rate(4)).toBe(9));
      test("asserts little", () => expect(isStrict()).toBeDefined());
    `,
  });
  expect(verdicts).toMatchObject({
    "export const rate = (zone: number): number => (memo ??= zone / zone);": "caught",
    "const STRICT = false;": "missed",
  });
  const vitest = ["node", "node_modules/vitest/vitest.mjs", "run"];
  expect(await replayDisagreements(project, faultsOf(report), vitest)).toEqual([]);
});

test.each([0, 100])(
  "what one test leaves for the next counts, in a file that takes %i ms",
  async (ms) => {
    const { verdicts } = await scoreWarm({
      "sums.js": "export function double(n) {\n  return n * 2;\n}\n",
      "sums.test.js": `
      import { expect, test } from "vitest";
      import { double } from "./sums.js";

      let kept;
      test("keeps", () => { kept = double(4); });
      test("waits", () => new Promise((resolve) => setTimeout(resolve, ${ms})));
      test("reads", () => expect(kept).toBe(8));
    `,
    });
    expect(verdicts["return n / 2;"]).toBe("caught");
  },
);

test("a mock that a failing test leaves in place catches no other fault, with one worker or four", async () => {
  const files = {
    "paths.js": `
      export function depth(n) {
        return process.cwd().length + n;
      }
      export function spare(n) {
        return n * 2;
      }
    `,
    "paths.test.js": `
      import { expect, test } from "vitest";
      import { depth, spare } from "./paths.js";

      test("spare", () => {
        spare(1);
        expect(process.cwd()).not.toBe("/");
      });
      test("depth", () => {
        const { cwd } = process;
        process.cwd = () => "/";
        expect(depth(1)).toMatchInlineSnapshot(\`2\`);
        process.cwd = cwd;
      });
    `,
  };
  const { verdicts } = await scoreWarm(files);
  expect(verdicts).toMatchObject({
    "return process.cwd().length - n;": "caught",
    "return n / 2;": "missed",
  });
  expect((await scoreWarm(files, { workers: 4 })).verdicts).toEqual(verdicts);
});

test("aliases, mocks, fake timers, set-up files and a coverage threshold all hold", async () => {
  const { verdicts } = await scoreWarm({
    "vitest.config.ts": `
      export default {
        resolve: { alias: { "@": process.cwd() + "/src" } },
        test: { setupFiles: ["./setup.ts"], coverage: { enabled: true, thresholds: { lines: 100 } } },
      };
    `,
    "setup.ts":
      'import { beforeEach, vi } from "vitest";\nbeforeEach(() => void vi.useFakeTimers());\n',
    "src/clock.ts": "export function delay(n: number) {\n  return n + 1;\n}\n",
    "src/later.ts":
      '\ufeffimport { delay } from "@/clock";\r\n/* 🕰 */ export function later(done: () => void) {\r\n  setTimeout(done, delay(1) * 10);\r\n}\r\n',
    "test/later.test.ts": `
      import { expect, test, vi } from "vitest";
      import { later } from "@/later";

      vi.mock("@/clock", () => ({ delay: () => 5 }));

      test("waits", () => {
        const done = vi.fn();
        later(done);
        vi.advanceTimersByTime(49);
        expect(done).not.toHaveBeenCalled();
      });
    `,
  });
  expect(verdicts).toMatchObject({
    "setTimeout(done, delay(1) / 10);": "caught",
    "return n - 1;": "missed",
  });
});

test("an endless loop, a broken import and an unhandled rejection are each caught", async () => {
  const { report, verdicts } = await scoreWarm({
    "steps.js": `
      export const STEPS = new Array(2 + 3);
      export function climb(height) {
        let step = 0;
        while (step < height) step++;
        return step;
      }
      export async function settle(ok) {
        if (ok === false) throw new Error("refused");
      }
    `,
    "steps.test.js": `
      import { expect, test } from "vitest";
      import { climb, settle } from "./steps.js";

      test("climbs", () => expect(climb(3)).toBe(3));
      test("forgets to wait", () => void settle(true));
    `,
  });
  expect(faultsOf(report).find(({ edit }) => edit.endsWith("step--;")).status).toBe("Timeout");
  expect(verdicts).toMatchObject({
    "export const STEPS = new Array(2 - 3);": "caught",
    'if (ok !== false) throw new Error("refused");': "caught",
  });
});

test("a repository with both languages is scored by both runners", async () => {
  const { report, verdicts } = await scoreWarm({
    "web/sums.js": "export function add(a, b) {\n  return a + b;\n}\n",
    "web/sums.test.js":
      'import { expect, test } from "vitest";\nimport { add } from "./sums.js";\ntest("adds", () => expect(add(1, 2)).toBe(3));\n',
    "api/pyproject.toml": "",
    "api/sums.py": "def times(a, b):\n    return a * b\n",
    "api/test_sums.py":
      "from sums import times\n\ndef test_times():\n    assert times(1, 1) == 1\n",
  });
  expect(report.proctor.runners).toMatchObject([
    { name: "pytest", directory: "api" },
    { name: "vitest", directory: "." },
  ]);
  expect(verdicts).toMatchObject({ "return a - b;": "caught", "return a / b": "missed" });
});

test("hooks that a library adds as it is imported outlast a reload, in the same worker", async () => {
  const starts = join(sampleProject({ starts: "" }).root, "starts");
  const { verdicts } = await scoreWarm({
    "vitest.config.js": "export default { test: { globals: true } };\n",
    "test/node_modules/screen/package.json": '{ "type": "module", "exports": "./index.js" }',
    "test/node_modules/screen/index.js": `
      import { appendFileSync } from "node:fs";

      appendFileSync(${JSON.stringify(starts)}, ".");
      export const shown = [];
      afterEach(() => void shown.splice(0));
    `,
    "sums.js": "export function double(n) {\n  return n * 2;\n}\n",
    "test/sums.test.js": `
      import { shown } from "screen";
      import { double } from "../sums.js";

      test.each([1, 2])("shows only %i", (n) => expect(shown.push(double(n))).toBe(1));
    `,
  });
  expect(verdicts["return n / 2;"]).toBe("missed");
  expect(readFileSync(starts, "utf8")).toBe(".");
});

test("a package that the baseline set up hides no fault that fails to", async () => {
  const { verdicts } = await scoreWarm({
    "package.json":
      '{ "type": "module", "scripts": { "test": "vitest --coverage.reporter lcov" } }',
    "words.js": `
      import { z } from "zod";

      export function reword(wanted) {
        if (wanted) z.config({ customError: () => "no" });
      }
    `,
    "words.test.js": `
      import { expect, test } from "vitest";
      import { z } from "zod";
      import { reword } from "./words.js";

      test("rewords", () => {
        reword(true);
        expect(z.string().safeParse(1).error.issues[0].message).toBe("no");
      });
    `,
  });
  expect(verdicts['if (false) z.config({ customError: () => "no" });']).toBe("caught");
});
