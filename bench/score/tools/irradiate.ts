import { faultsOfOpenReport } from "./open-report.ts";
import { type Tool, workersFlag } from "./tool.ts";

export const irradiate: Tool = {
  name: "irradiate",
  runners: ["pytest"],
  effort: "once",
  packages: () => ["irradiate==0.4.3"],
  commands: (job) => [
    [
      "irradiate",
      "run",
      ...job.project.files,
      `--tests-dir=${job.project.tests}`,
      "--covered-only",
      "--report=json",
      ...workersFlag("--workers", job),
    ],
  ],
  findings: (output) => ({
    faults: faultsOfOpenReport(JSON.parse(output.read("irradiate-report.json")), output),
  }),
};
