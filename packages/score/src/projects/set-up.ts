import { RunFailure } from "@proctor/core";
import { type ServiceData, type ServicePool, runCommand, setUpCommand } from "@proctor/runners";
import type { ScoreOptions } from "../score-options.ts";
import type { Suite } from "./find-projects.ts";
import type { ProjectOutcomes } from "./project-outcomes.ts";

const SET_UP_MS = 20 * 60_000;

/** What a suite's runners start from. */
export interface Backing {
  pool: ServicePool;
  /** The services' data as set-up left it. */
  data: ServiceData;
  /** The config's variables, with those of one runner's services. */
  variablesWith(services: Record<string, string>): Record<string, string>;
}

/** Runs the config's `setup` commands in the folder itself: those at the top, then each project's. */
export async function setUp(
  root: string,
  suites: readonly Suite[],
  { pool, outcomes }: { pool: ServicePool; outcomes: ProjectOutcomes },
  { config, onProgress, signal }: ScoreOptions,
): Promise<Map<Suite, Backing>> {
  const services = await pool.lend(0);
  async function run(commands: string[], directory: string, env: Env[]): Promise<void> {
    for (const line of commands) {
      const place = directory === "." ? "" : ` in ${directory}`;
      onProgress({ type: "progress", phase: "setup", message: `Running ${line}${place}` });
      const command = setUpCommand(line, { root, directory }, expand(env, services.variables));
      const { ending, output } = await runCommand(command, SET_UP_MS, signal);
      services.check();
      if (ending === "passed") continue;
      throw new RunFailure({
        kind: "setup-failed",
        message: `A setup command${place} ${ending === "failed" ? "failed" : "did not end within 20 minutes"}.`,
        details: [line, ...output.split("\n").slice(-5).filter(Boolean)],
        advice: "Mend it, or change `setup:` in proctor.yaml.",
        log: output,
      });
    }
  }

  await services.rewind(pool.empty);
  await run(config.setup, ".", [config.env]);
  const shared = await services.keep("shared");
  const backings = new Map<Suite, Backing>();
  for (const [index, suite] of suites.entries()) {
    const folders = new Set([suite.directory, ...suite.projects.map((it) => it.directory)]);
    const own = [...config.projects].filter(([directory]) => folders.has(directory));
    const env = [config.env, ...own.map(([, settings]) => settings.env)];
    await outcomes.attempt(suite, async () => {
      await services.rewind(shared);
      for (const [directory, { setup }] of own) await run(setup, directory, env);
      const data = await services.keep(`suite-${index}`);
      backings.set(suite, { pool, data, variablesWith: (given) => expand(env, given) });
    });
  }
  return backings;
}

type Env = Record<string, string>;

function expand(layers: readonly Env[], services: Env): Env {
  const all = new Map(Object.entries(services));
  const valueOf = (_: string, name: string): string => all.get(name) ?? process.env[name] ?? "";
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer)))
    all.set(name, value.replace(/\$\{(\w+)\}/g, valueOf).slice(0, 100_000));
  return Object.fromEntries(all);
}
