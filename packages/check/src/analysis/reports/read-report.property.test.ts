import { RunFailure, testResultSchema } from "@proctor/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeOf, triedIn } from "../attempts.ts";
import { fileLocator } from "./locate-file.ts";
import { parseReport } from "./read-report.ts";

const SETTINGS = { seed: 8, numRuns: 100 };
const FILE = "src/cart.test.js";
const locate = fileLocator("/shop", new Set([FILE]), "");

const words = fc.stringMatching(/^[a-z][a-z<&"'é🎉]{0,12}$/u);
const tests = fc.array(
  fc.record({
    title: words,
    outcome: fc.constantFrom("passed", "failed", "skipped"),
    message: fc.string({ unit: "grapheme" }),
  }),
  { maxLength: 6 },
);
const xml = (text) => text.replace(/[<&"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

const WRITERS = {
  jest: (all) =>
    JSON.stringify({
      numTotalTests: all.length,
      testResults: [
        {
          name: `/shop/${FILE}`,
          status: "passed",
          assertionResults: all.map(({ title, outcome, message }) => ({
            ancestorTitles: [],
            title,
            status: outcome,
            failureMessages: outcome === "failed" ? [message] : [],
          })),
        },
      ],
    }),
  junit(all) {
    const cases = all.map(({ title, outcome, message }) => {
      const inside = {
        passed: "",
        skipped: "<skipped/>",
        failed: `<failure>${xml(message)}</failure>`,
      };
      return `<testcase classname="${FILE}" name="${xml(title)}">${inside[outcome]}</testcase>`;
    });
    return `<?xml version="1.0"?>\n<testsuites><testsuite>\n${cases.join("\n")}\n</testsuite></testsuites>`;
  },
};

test.each(Object.entries(WRITERS))("%s gives back each test and its outcome", async (_, write) => {
  const before = fc.constantFrom("", "\n> shop@1.0.0 test\n> run\n\n");
  await fc.assert(
    fc.property(tests, before, fc.constantFrom("\n", "\r\n"), (all, printed, lineEnd) => {
      const read = parseReport((printed + write(all)).replaceAll("\n", lineEnd), "report", locate);
      expect(read.tests.every((each) => testResultSchema.safeParse(each).success)).toBe(true);
      expect(triedIn([read]).map((each) => [each.file, each.titles, outcomeOf(each)])).toEqual(
        all.map(({ title, outcome }) => [FILE, [title], outcome]),
      );
    }),
    SETTINGS,
  );
});

test.each(Object.entries(WRITERS))("%s that was cut short is refused", async (_, write) => {
  await fc.assert(
    fc.property(tests, fc.nat(), (all, at) => {
      const text = write(all);
      expect(() => parseReport(text.slice(0, at % text.length), "report", locate)).toThrow(
        RunFailure,
      );
    }),
    SETTINGS,
  );
});
