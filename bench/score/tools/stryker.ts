import { availableParallelism } from "node:os";
import type { Fault } from "../fault.ts";
import { faultsOfOpenReport } from "./open-report.ts";
import type { Tool } from "./tool.ts";

const VERSION = "10.1.1";
const CONFIG = "stryker.bench.json";
const CORES = availableParallelism();

/** Stryker swaps nodes of a tree, so as text its `a || b` may need brackets to mean the same. */
function bracketed(fault: Fault): Fault {
  if (fault.operator !== "LogicalOperator" || !fault.edit) return fault;
  return { ...fault, edit: { ...fault.edit, replacement: `(${fault.edit.replacement})` } };
}

export const stryker: Tool = {
  name: "stryker",
  runners: ["vitest", "jest"],
  effort: "full",
  packages: ({ runner }) => [
    `@stryker-mutator/core@${VERSION}`,
    `@stryker-mutator/${runner}-runner@${VERSION}`,
  ],
  defaultWorkers: CORES > 4 ? CORES - 1 : CORES,
  configure: ({ project, workers }) => ({
    [CONFIG]: JSON.stringify({
      testRunner: project.runner,
      mutate: project.files,
      coverageAnalysis: "perTest",
      concurrency: workers,
      reporters: ["json"],
    }),
  }),
  commands: () => [["stryker", "run", CONFIG]],
  findings(output) {
    const report: unknown = JSON.parse(output.read("reports/mutation/mutation.json"));
    return { faults: faultsOfOpenReport(report, output).map(bracketed) };
  },
};
