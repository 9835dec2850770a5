import { cpus } from "node:os";
import { z } from "zod";
import type { Verdict } from "../fault.ts";
import { editOfMutant, kindOfEdit } from "./mutmut-edits.ts";
import { type Tool, packageFolder, workersFlag } from "./tool.ts";

const resultsSchema = z.object({ exit_code_by_key: z.record(z.string(), z.int().nullable()) });

/** By pytest's exit code, as mutmut reads it. It counts 3, an internal error, as a kill. */
const VERDICTS: Record<string, Verdict> = {
  "0": "missed",
  "1": "caught",
  "3": "caught",
  "5": "uncovered",
  "33": "uncovered",
  "34": "skipped",
  null: "skipped",
  "24": "timeout",
  "-24": "timeout",
  "36": "timeout",
  "152": "timeout",
  "255": "timeout",
};

export const mutmut: Tool = {
  name: "mutmut",
  runners: ["pytest"],
  effort: "full",
  packages: () => ["mutmut==3.10.0"],
  defaultWorkers: cpus().length,
  configure: ({ project }) => ({
    "setup.cfg": `
[mutmut]
source_paths = ${packageFolder(project)}
only_mutate = ${project.files.join("\n    ")}
also_copy = pytest.ini
`,
  }),
  commands: (job) => [["mutmut", "run", ...workersFlag("--max-children", job)]],
  findings: ({ project, read, source }) => ({
    faults: project.files.flatMap((file) => {
      const results = resultsSchema.parse(JSON.parse(read(`mutants/${file}.meta`)));
      const [text, generated] = [source(file), read(`mutants/${file}`)];
      return Object.entries(results.exit_code_by_key).map(([name, exitCode]) => {
        const edit = editOfMutant(text, generated, name);
        const operator = edit ? kindOfEdit(text, edit) : "unknown";
        return { file, operator, verdict: VERDICTS[String(exitCode)] ?? "error", edit };
      });
    }),
  }),
};
