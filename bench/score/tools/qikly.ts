import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Fault } from "../fault.ts";
import type { Tool } from "./tool.ts";

const REPORTS = "qikly-suite-score";
const SAMPLE = 20;
const LISTED_FAULT = /^\d+\. `(.+?)`: .* \((\w+)\)$/gm;

/** Its Markdown report lists faults in words, by family, so there is nothing to replay. */
function listedFaults(report: string): Fault[] {
  return report.split(/^## /m).flatMap((section) => {
    const verdict = /^What it (caught|missed)/.exec(section)?.[1];
    if (verdict !== "caught" && verdict !== "missed") return [];
    const rows = [...section.matchAll(LISTED_FAULT)];
    return rows.map(([, file = "", operator = ""]) => ({ file, operator, verdict }));
  });
}

/** This version has one worker, and runs the whole suite for each fault, so it is sampled. */
export const qikly: Tool = {
  name: "qikly",
  runners: ["pytest"],
  effort: "slow",
  packages: () => ["qikly==0.6.1"],
  // An editable install would hide the copy of the package in which qikly plants its faults.
  env: { QIKLY_NO_VERSION_CHECK: "1", PYTHONPATH: "src" },
  commands: ({ project }) =>
    project.files.map((file) => [
      "qikly",
      `--score=${file}`,
      `--score-tests=${project.tests}`,
      `--score-mutants=${SAMPLE}`,
    ]),
  findings: ({ cwd, read }) => ({
    faults: readdirSync(join(cwd, REPORTS))
      .filter((name) => name.endsWith(".md"))
      .flatMap((name) => listedFaults(read(join(REPORTS, name)))),
  }),
};
