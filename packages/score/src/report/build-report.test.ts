import { expect, test } from "vitest";
import { loadOf } from "../fixtures/baselines.ts";
import { shop } from "../fixtures/shop.ts";
import { buildReport } from "./build-report.ts";

async function reportOf(part) {
  const { bench, baseline, faultIn, testNamed } = await shop({
    "quiet.py": "ON = True  # pragma: no mutate\n",
  }).open({
    facts: (sites) => ({
      least: { flaky: true, isRecalled: true },
      group: { loads: [loadOf(null, sites("RATE"))] },
    }),
  });
  const scored = {
    suite: { directory: "api", runner: { name: "pytest" } },
    files: [...bench.files.values()],
    version: "9.0",
    tests: [...baseline.tests.values()],
    testMs: 1234.4,
    reachOf: (fault) => baseline.reach.get(bench.siteOf.get(fault)),
  };
  const report = buildReport({
    tree: bench.tree,
    suites: [scored],
    verdicts: new Map([
      [faultIn("rounded"), { status: "Killed", killer: testNamed("rounded") }],
      [faultIn("is_low"), { status: "Survived" }],
      [faultIn("RATE"), { status: "Timeout", reason: "Endless" }],
    ]),
    skippedFiles: [],
    paths: [],
    ...part,
  });
  const mutants = Object.values(report.files).flatMap((file) => file.mutants);
  return { report, faultIn, mutantIn: (name) => mutants.find(({ id }) => id === faultIn(name).id) };
}

test("a fault is reported with the test that caught it, or the tests that missed it", async () => {
  const { report, faultIn, mutantIn } = await reportOf();
  const { id, operator, location, replacement, description } = faultIn("rounded");
  expect(mutantIn("rounded")).toEqual({
    id,
    location,
    replacement,
    description,
    mutatorName: operator,
    enclosing: "rounded",
    status: "Killed",
    killedBy: ["1"],
  });
  expect(mutantIn("is_low")).toMatchObject({ status: "Survived", coveredBy: ["2"] });
  expect(mutantIn("RATE")).toMatchObject({
    status: "Timeout",
    statusReason: "Endless",
    static: true,
  });
  expect(mutantIn("spare").status).toBe("Pending");
  expect(report.files["quiet.py"]).toMatchObject({
    language: "python",
    source: expect.stringContaining("ON = True"),
    mutants: [{ status: "Ignored", statusReason: expect.any(String) }],
  });
  expect(report.testFiles).toEqual({
    "api/test_prices.py": {
      tests: [
        { id: "0", name: "test_taxed" },
        { id: "1", name: "test_rounded" },
      ],
    },
    "api/test_stock.py": {
      tests: [
        { id: "2", name: "test_low" },
        { id: "3", name: "test_least" },
      ],
    },
  });
});

test("a report says how its tests were run", async () => {
  const { report } = await reportOf();
  expect(report).toMatchObject({
    schemaVersion: "2",
    thresholds: { high: 80, low: 60 },
    framework: { name: "Proctor" },
  });
  expect(report.proctor).toEqual({
    runners: [{ name: "pytest", version: "9.0", directory: "api" }],
    flakyTests: ["api/test_stock.py > test_least"],
    skippedFiles: [],
    wholeRepository: true,
    recalledTests: 1,
    testSeconds: 1.234,
  });
});

test("a skipped file is listed once with its first reason, and is a gap only if it was asked about", async () => {
  const { report } = await reportOf({
    suites: [],
    paths: ["./stock.py"],
    isInScope: (path) => path !== "b",
    skippedFiles: [
      { path: "a", reason: "first", gap: true },
      { path: "a", reason: "second" },
      { path: "b", reason: "other", gap: true },
    ],
  });
  expect(report.proctor).toEqual({
    runners: [],
    flakyTests: [],
    skippedFiles: [
      { path: "a", reason: "first", gap: true },
      { path: "b", reason: "other" },
    ],
    wholeRepository: false,
    paths: ["stock.py"],
    testSeconds: 0,
  });
});
