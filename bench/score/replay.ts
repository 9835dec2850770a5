import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { meter, meterToEnd } from "../measure/meter.ts";
import { shuffled } from "../measure/statistics.ts";
import { type Edit, type Fault, applyEdit, ranATest } from "./fault.ts";
import { ORDINARY_SUITE } from "./ordinary-suite.ts";
import { type Workspace, startCold } from "./projects/workspace.ts";

export const replaySchema = z.object({ replayed: z.int(), disagreements: z.array(z.string()) });

export type Replay = z.infer<typeof replaySchema>;
type Replayable = Fault & { edit: Edit };

/** Half caught and half missed as far as there are enough, since either can be wrong. */
export function replaySample(faults: Fault[], size: number, seed: string): Replayable[] {
  const candidates = shuffled(faults, seed).filter(
    (fault): fault is Replayable => ranATest(fault) && fault.edit !== undefined,
  );
  const missed = candidates.filter(({ verdict }) => verdict === "missed");
  const caught = candidates.filter(({ verdict }) => verdict !== "missed");
  const taken = missed.slice(0, Math.max(Math.floor(size / 2), size - caught.length));
  return [...taken, ...caught.slice(0, size - taken.length)];
}

/** Makes each edit in the real file and runs the ordinary suite, with no tool involved. */
export async function replay(
  workspace: Workspace,
  sample: Replayable[],
  limitSeconds: number,
): Promise<Replay> {
  using start = await startCold(workspace, []);
  const suite = ORDINARY_SUITE[workspace.project.runner];
  const baseline = await meterToEnd(suite, { ...start, limitSeconds });
  const launch = { ...start, limitSeconds: 3 * baseline.wallSeconds + 5 };
  const disagreements: string[] = [];
  for (const fault of sample) {
    const path = join(start.cwd, fault.file);
    const source = readFileSync(path, "utf8");
    rewrite(path, applyEdit(source, fault.edit));
    const { exitCode } = await meter(suite, launch);
    rewrite(path, source);
    const real = exitCode === 0 ? "missed" : "caught";
    if ((real === "missed") !== (fault.verdict === "missed")) {
      disagreements.push(`${describe(fault, source)}: reported ${fault.verdict}, really ${real}`);
    }
  }
  return { replayed: sample.length, disagreements };
}

function rewrite(path: string, text: string): void {
  writeFileSync(path, text);
  // Python would reuse the bytecode of a file of the same size written in the same second.
  rmSync(join(dirname(path), "__pycache__"), { recursive: true, force: true });
}

function describe({ file, edit }: Replayable, source: string): string {
  const line = source.slice(0, edit.start).split("\n").length;
  const quote = (code: string): string => `\`${code.replace(/\s+/g, " ").slice(0, 60)}\``;
  return `${file}:${line}, ${quote(source.slice(edit.start, edit.end))} to ${quote(edit.replacement)}`;
}
