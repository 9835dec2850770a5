import { join } from "node:path";
import { Notebook } from "../measure/notebook.ts";
import { installAll } from "./install-all.ts";
import { type Options, USAGE, parseOptions } from "./options.ts";
import { type Result, compare } from "./parts/compare.ts";
import { rerun } from "./parts/rerun.ts";
import { SCALE_PAIRS, scale } from "./parts/scale.ts";
import { openWorkspace } from "./projects/workspace.ts";
import { describeMachine, summary } from "./summary.ts";
import { type Target, speedTargets } from "./targets.ts";
import { proctor } from "./tools/proctor.ts";

/** Exits with 1 when short of a target, and with 2 when it could not measure. */
export async function benchScore(args: string[]): Promise<number> {
  if (args.includes("--help")) {
    console.log(USAGE);
    return 0;
  }
  try {
    if (process.platform !== "linux") throw new Error("Metering a process tree needs Linux.");
    const options = parseOptions(args);
    if (options.install) return (await installAll(options)) ? 0 : 2;
    return (await measure(options)) ? 0 : 1;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    return 2;
  }
}

async function measure(options: Options): Promise<boolean> {
  const { parts } = options;
  const machine = describeMachine();
  const notebook = new Notebook(join(options.folder, "measurements"), options.resume);
  const withProctor = options.tools.includes(proctor);
  const results: Result[] = [];
  const ownTargets: Target[] = [];
  for (const project of options.projects) {
    const workspace = await openWorkspace(project, options.folder);
    if (parts.includes("compare") || parts.includes("defaults")) {
      results.push(...(await compare(workspace, options, notebook)));
    }
    if (parts.includes("rerun") && withProctor) {
      ownTargets.push(await rerun(workspace, options, notebook));
    }
  }
  if (parts.includes("scale") && withProctor) {
    for (const pair of SCALE_PAIRS) ownTargets.push(...(await scale(pair, options, notebook)));
  }
  const targets = [...speedTargets(results), ...ownTargets];
  console.log(summary({ machine, options, reused: notebook.reused, results, targets }));
  return targets.every(({ standing }) => standing !== "short");
}
