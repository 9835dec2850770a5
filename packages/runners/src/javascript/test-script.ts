import { readFileSync } from "node:fs";
import { z } from "zod";

const manifestSchema = z.object({
  scripts: z.record(z.string(), z.string()).catch({}),
  dependencies: z.record(z.string(), z.string()).catch({}),
  devDependencies: z.record(z.string(), z.string()).catch({}),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** A package.json that cannot be read declares nothing. */
export function readManifest(path: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return manifestSchema.parse({});
  }
}

export interface RunnerCall {
  /** The words before the program, such as `node` and its options. */
  before?: string[];
  args: string[];
  env: Record<string, string>;
}

const WORD = /&&|\|\||[;|&]|(?:"[^"]*"|'[^']*'|[^\s;|&"'])+/g;
const SEPARATOR = /^(&&|\|\||[;|&])$/;
const RUNS_A_SCRIPT = /^(npm|pnpm|yarn|bun|npm-run-all|run-s|run-p)$/;

/** How the `test` script calls a program, following the other scripts that it runs. */
export function findRunnerCall(
  scripts: Manifest["scripts"],
  program: RegExp,
  name = "test",
  visited = new Set<string>(),
): RunnerCall | undefined {
  if (visited.has(name) || !Object.hasOwn(scripts, name)) return undefined;
  visited.add(name);
  for (const words of commandsOf(scripts[name] ?? "")) {
    const at = words.findIndex((word) => program.test(word));
    if (at >= 0) {
      const assignments = words.slice(0, at).map((word) => /^(\w+)=([^$]*)$/.exec(word));
      const env = assignments.flatMap((match) => (match ? [[match[1], match[2]]] : []));
      return {
        before: words.slice(0, at),
        args: words.slice(at + 1),
        env: Object.fromEntries(env) as RunnerCall["env"],
      };
    }
    if (!words.some((word) => RUNS_A_SCRIPT.test(word))) continue;
    for (const word of words) {
      const call = findRunnerCall(scripts, program, word, visited);
      if (call) return call;
    }
  }
  return undefined;
}

function commandsOf(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of script.match(WORD) ?? []) {
    if (SEPARATOR.test(word)) commands.push([]);
    else commands.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  }
  return commands;
}
