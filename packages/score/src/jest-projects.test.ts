import type { ScoreReport } from "@proctor/core";
import { expect, test } from "vitest";
import { type Files, sampleProject } from "./testing/sample-project.ts";
import { faultsOf, replayDisagreements, verdictsOf } from "./testing/verdicts.ts";

function manifest(jest: object = {}, script = "jest"): Files {
  return { "package.json": JSON.stringify({ scripts: { test: script }, jest }) };
}

/** Only a warm runner can tell which test caught a fault. */
function ranWarm(report: ScoreReport): boolean {
  return Object.values(report.files).some(({ mutants }) =>
    mutants.some(({ killedBy }) => killedBy?.length),
  );
}

test("every verdict on a project with a constant, a memo and a mock equals a real edit", async () => {
  const project = sampleProject({
    ...manifest({ moduleNameMapper: { "^@/(.*)$": "<rootDir>/src/$1" } }),
    "src/shipping.js": `
      const { rate } = require("@/carrier");
      const FREE_FROM = 50;
      let known;
      exports.shipping = (total) => (total >= FREE_FROM ? 0 : (known ??= rate()));
    `,
    "src/carrier.js": "exports.rate = Math.random;",
    "shipping.test.js": `
      const { shipping } = require("@/shipping");
      jest.mock("@/carrier", () => ({ rate: () => 4 }));

      test("fills the memo", () => void shipping(1));
      test("charges small orders", () => expect(shipping(10)).toBe(4));
      test("ships large orders free", () => expect(shipping(80)).toBe(0));
    `,
  });
  const report = await project.score();

  expect(ranWarm(report)).toBe(true);
  expect(new Set(Object.values(verdictsOf(report)))).toEqual(new Set(["caught", "missed"]));
  const jest = ["node", "node_modules/jest/bin/jest.js", "--cacheDirectory=.cache"];
  expect(await replayDisagreements(project, faultsOf(report), jest)).toEqual([]);
});

test("each of several projects runs in its own environment, after the global set-up", async () => {
  const report = await sampleProject({
    ...manifest({
      globalSetup: "./test/global.js",
      projects: [
        { displayName: "page", testEnvironment: "jsdom", testMatch: ["**/*.page.js"] },
        { testMatch: ["**/*.server.js"], setupFiles: ["./test/limit.js"] },
      ],
    }),
    "src/banner.js": `
      exports.show = (node, ms) =>
        setTimeout(() => node.remove(),
          ms * 2);
      exports.fits = (size) =>
        size < globalThis.limit;
    `,
    "test/global.js": `module.exports = () => { process.env.LIMIT = "5"; };`,
    "test/limit.js": "globalThis.limit = Number(process.env.LIMIT);",
    "test/banner.page.js": `
      test("goes away", () => {
        jest.useFakeTimers();
        require("../src/banner").show(document.body.appendChild(document.createElement("p")), 10);
        jest.advanceTimersByTime(19);
        expect(document.body.children).toHaveLength(1);
        jest.advanceTimersByTime(1);
        expect(document.body.children).toHaveLength(0);
      });
    `,
    "test/banner.server.js": `
      test("fits", () => expect(require("../src/banner").fits(1)).toBe(true));
    `,
  }).score();

  expect(ranWarm(report)).toBe(true);
  expect(verdictsOf(report)).toMatchObject({
    "ms / 2);": "caught",
    "size <= globalThis.limit;": "missed",
  });
});

test("a snapshot on disk catches a fault, and one that Jest would write anew does not", async () => {
  const report = await sampleProject({
    ...manifest({}, "jest --ci=false --updateSnapshot"),
    "src/sums.js": `
      exports.saved = (a, b) => a + b;
      exports.unsaved = (a, b) => a * b;
    `,
    "sums.test.js": `
      const { saved, unsaved } = require("./src/sums");
      test("saved", () => expect(saved(4, 2)).toMatchSnapshot());
      test("unsaved", () => expect(unsaved(4, 2)).toMatchSnapshot());
    `,
    "__snapshots__/sums.test.js.snap": `
      // Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing

      exports[\`saved 1\`] = \`6\`;
    `,
  }).score();

  expect(ranWarm(report)).toBe(true);
  expect(verdictsOf(report)).toMatchObject({
    "exports.saved = (a, b) => a - b;": "caught",
    "exports.unsaved = (a, b) => a / b;": "missed",
  });
});

test("a retried test, a late rejection and an endless loop end as they do in Jest", async () => {
  const report = await sampleProject({
    "package.json": JSON.stringify({
      type: "module",
      scripts: { test: "node --experimental-vm-modules node_modules/.bin/jest" },
    }),
    "src/work.js": `
      export const isReady = (tries) => tries > 0;
      export async function save(size) {
        if (size > 5) throw new RangeError();
      }
      export function drain(left) {
        while (left > 0) left -= 1;
      }
    `,
    "work.test.js": `
      import { jest } from "@jest/globals";
      import { drain, isReady, save } from "./src/work.js";
      jest.retryTimes(1);

      let tries = 0;
      test("is ready in the end", () => expect(isReady(tries++)).toBe(true));
      test("drains", () => drain(3));
      test("saves without waiting", () => void save(5));
    `,
  }).score();

  expect(ranWarm(report)).toBe(true);
  expect(verdictsOf(report)).toMatchObject({
    "export const isReady = (tries) => tries >= 0;": "missed",
    "if (size >= 5) throw new RangeError();": "caught",
    "while (left > 0) left += 1;": "caught",
  });
});

test("a fault inside a mock factory is planted, though Babel limits the names used there", async () => {
  const report = await sampleProject({
    ...manifest(),
    "src/offline.js": `
      jest.mock("./clock", () =>
        (hour) => hour + 1);
    `,
    "src/clock.js": "module.exports = Date.now;",
    "offline.test.js": `
      require("./src/offline");
      test("is an hour on", () => expect(require("./src/clock")(2)).toBe(3));
    `,
  }).score();

  expect(ranWarm(report)).toBe(true);
  expect(verdictsOf(report)).toMatchObject({ "(hour) => hour - 1);": "caught" });
});

test("a timer that a fault leaves running is judged by how Jest then ends", async () => {
  const report = await sampleProject({
    ...manifest(),
    "src/deadline.js": `
      exports.withDeadline = (work) => {
        const timer = setTimeout(() => process.exit(1), 500);
        work();
        clearTimeout(timer);
      };
    `,
    "deadline.test.js": `
      test("does the work", () => {
        const work = jest.fn();
        require("./src/deadline").withDeadline(work);
        expect(work).toHaveBeenCalled();
      });
    `,
  }).score();
  const leftRunning = faultsOf(report).filter(
    ({ editedSource }) => /work\(\);/.test(editedSource) && !editedSource.includes("clearTimeout"),
  );

  expect(ranWarm(report)).toBe(true);
  expect(leftRunning.map(({ verdict }) => verdict)).toEqual(["caught"]);
});

test("a project with a runner of its own is scored by its ordinary command, and told why", async () => {
  const said = [];
  const report = await sampleProject({
    ...manifest({ runner: "./test/runner.js" }),
    "test/runner.js": `module.exports = class extends require("jest-runner").default {};`,
    "src/flags.js": "exports.tested = true;\nexports.untested = true;",
    "flags.test.js": `test("is on", () => expect(require("./src/flags").tested).toBe(true));`,
  }).score({ onProgress: ({ message }) => said.push(message) });

  expect(ranWarm(report)).toBe(false);
  expect(said.join("\n")).toMatch(/takes a whole run \(.*custom runner cannot be kept warm/);
  expect(verdictsOf(report)).toEqual({
    "exports.tested = false;": "caught",
    "exports.untested = false;": "missed",
  });
});
