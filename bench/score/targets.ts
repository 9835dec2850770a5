import { times } from "../measure/markdown.ts";
import { geometricMean } from "../measure/statistics.ts";
import { rate, replayAgrees } from "./figures.ts";
import type { Result } from "./parts/compare.ts";
import type { Runner } from "./projects/project.ts";
import { NEWER_PEERS } from "./tools/index.ts";
import { mutmut } from "./tools/mutmut.ts";
import { proctor } from "./tools/proctor.ts";
import { stryker } from "./tools/stryker.ts";
import type { Tool } from "./tools/tool.ts";

export interface Target {
  name: string;
  reach: string;
  aim?: string;
  measured: string;
  /** The few words of `measured` that belong in the headline. */
  headline?: string;
  standing: "short" | "reached" | "aim met";
  error?: string;
}

interface Rivalry {
  name: string;
  runner: Runner;
  peers: Tool[];
  reach: number;
  aim: number;
  noneSlower?: boolean;
}

const RIVALRIES: Rivalry[] = [
  { name: "StrykerJS on Vitest", runner: "vitest", peers: [stryker], reach: 8, aim: 20 },
  { name: "StrykerJS on Jest", runner: "jest", peers: [stryker], reach: 3, aim: 8 },
  { name: "mutmut 3", runner: "pytest", peers: [mutmut], reach: 3, aim: 5, noneSlower: true },
  { name: "the best newer Python tool", runner: "pytest", peers: NEWER_PEERS, reach: 1, aim: 2 },
];

/** Proctor's rate over a peer's on one project, or why there is none. */
type Ratio = { label: string; value: number } | { label: string; value?: never; lack: string };

/** Holds Proctor against each rival that was chosen to run beside it. */
export function speedTargets(results: Result[]): Target[] {
  return RIVALRIES.flatMap((rivalry) => {
    const ratios = results
      .filter(({ tool, project }) => tool === proctor && project.runner === rivalry.runner)
      .flatMap((ours) => {
        const theirs = results.filter(
          ({ tool, project }) => project === ours.project && rivalry.peers.includes(tool),
        );
        return theirs.length > 0 ? [ratioToBest(ours, theirs)] : [];
      });
    return ratios.length > 0 ? [judge(rivalry, ratios)] : [];
  });
}

/** A peer keeps its figure when its own replay disagrees: voiding it would favour Proctor. */
function ratioToBest(ours: Result, theirs: Result[]): Ratio {
  const [best] = theirs.toSorted((a, b) => (rate(b) ?? 0) - (rate(a) ?? 0));
  const label = ours.project.name + (theirs.length > 1 ? ` (${best?.tool.name})` : "");
  const [ourRate, theirRate] = [rate(ours), best && rate(best)];
  if (ourRate === undefined) return { label, lack: "Proctor failed" };
  if (!replayAgrees(ours)) return { label, lack: "void by replay" };
  if (theirRate === undefined) return { label, lack: "no peer ran" };
  return { label, value: ourRate / theirRate };
}

function judge({ name, reach, aim, noneSlower }: Rivalry, ratios: Ratio[]): Target {
  const values = ratios.flatMap(({ value }) => value ?? []);
  const mean = values.length === ratios.length ? geometricMean(values) : undefined;
  const figure = mean === undefined ? "no figure" : times(mean);
  const each = ratios.map(
    (ratio) => `${ratio.label} ${ratio.value === undefined ? ratio.lack : times(ratio.value)}`,
  );
  let standing: Target["standing"] = "short";
  if (mean !== undefined && mean >= reach && !(noneSlower && Math.min(...values) < 1)) {
    standing = mean >= aim ? "aim met" : "reached";
  }
  return {
    name: `Against ${name}`,
    reach: (reach === 1 ? "ahead" : `${reach}×`) + (noneSlower ? ", none slower" : ""),
    aim: `${aim}×`,
    measured: `${figure}: ${each.join(", ")}`,
    headline: `${figure} against ${name}`,
    standing,
  };
}
