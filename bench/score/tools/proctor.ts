import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { z } from "zod";
import { CLI_BUNDLE } from "../../../bin/bootstrap/paths.mjs";
import { folderDigest } from "../../measure/folder-digest.ts";
import { faultsOfOpenReport } from "./open-report.ts";
import { type Tool, workersFlag } from "./tool.ts";

/** Outside the project, where a second run would see it as a changed file. */
const REPORT = "../proctor-report.json";

const detailsSchema = z.object({ proctor: z.object({ testSeconds: z.number().optional() }) });

/** The cache starts empty but is left on, so that the cost of filling it is measured. */
export const proctor: Tool = {
  name: "proctor",
  runners: ["pytest", "vitest", "jest"],
  effort: "full",
  packages: () => [],
  defaultWorkers: availableParallelism(),
  build: () => folderDigest(dirname(CLI_BUNDLE)),
  commands: (job) => [
    [
      "node",
      CLI_BUNDLE,
      "score",
      ...job.project.files,
      `--report=${REPORT}`,
      ...workersFlag("--workers", job),
    ],
  ],
  findings(output) {
    const report: unknown = JSON.parse(output.read(REPORT));
    return { faults: faultsOfOpenReport(report, output), ...detailsSchema.parse(report).proctor };
  },
};
