import { tallyReport } from "@proctor/core";
import { expect, test } from "vitest";
import { NotFoundError } from "../access/errors.ts";
import { scoreExample } from "../testing/score-example.ts";
import { getSample, getSampleFile } from "./get-sample.ts";
import written from "./sample-report.json" with { type: "json" };

/** Times, pytest's version, and which of several tests fails first differ from run to run. */
const VARYING = new Set(["seconds", "testSeconds", "version", "killedBy"]);

const lasting = (report) =>
  JSON.parse(JSON.stringify(report, (key, value) => (VARYING.has(key) ? undefined : value)));

test("the sample is what the engine gives for the example", async () => {
  expect(lasting(written), "Write it again with: npm run sample").toEqual(
    lasting(await scoreExample()),
  );
});

test("the sample reads as any run does, and has no other file", () => {
  const { overview } = getSample();
  expect(overview.tally).toEqual(tallyReport(written));
  for (const { path, tally } of overview.files) {
    const { source, faults } = getSampleFile(path);
    expect(source).toBe(written.files[path].source);
    expect(faults.filter(({ verdict }) => verdict === "missed")).toHaveLength(tally.missed);
  }
  expect(() => getSampleFile("constructor")).toThrow(NotFoundError);
});

test("the featured fault is one that tests ran and missed", () => {
  const { file, fault } = getSample().featured;
  expect(fault.status).toBe("Survived");
  expect(fault.coveredByCount).toBeGreaterThan(1);
  expect(file.faults).toContain(fault);
});
