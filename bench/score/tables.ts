import { megabytes, percent, seconds, table } from "../measure/markdown.ts";
import { median, tally } from "../measure/statistics.ts";
import { faultSchema, ranATest } from "./fault.ts";
import { faultsRun, rateOfRun, replayAgrees } from "./figures.ts";
import type { Result } from "./parts/compare.ts";
import type { Run } from "./run-tool.ts";
import type { Target } from "./targets.ts";
import { proctor } from "./tools/proctor.ts";

const NAMED_OPERATORS = 8;

export function speedTable(results: Result[]): string {
  const figures = ["Faults", "Wall", "CPU", "Memory", "Faults per CPU-second", "Replay"];
  return table(
    ["Project", "Tool", "Runs", ...figures, "Wall at defaults"],
    results.map((result) => [result.project.name, result.tool.name, ...speedCells(result)]),
  );
}

function speedCells(result: Result): string[] {
  const { runs, replay, atDefaults } = result;
  if (result.error !== undefined) return ["failed"];
  const middle = (figure: (run: Run) => number): number => median(runs.map(figure));
  const rates = runs.map(rateOfRun);
  const range = `${Math.min(...rates).toFixed(1)} to ${Math.max(...rates).toFixed(1)}`;
  const rate = median(rates).toFixed(1) + (runs.length > 1 ? ` (${range})` : "");
  const agreed = replay?.value && replay.value.replayed - replay.value.disagreements.length;
  const noReplay = replay ? "failed" : "no edits given";
  return [
    String(runs.length),
    String(middle(faultsRun)),
    seconds(middle((run) => run.wallSeconds)),
    seconds(middle((run) => run.cpuSeconds)),
    megabytes(middle((run) => run.peakBytes)),
    result.tool === proctor && !replayAgrees(result) ? `void: ${rate}` : rate,
    replay?.value ? `${agreed} of ${replay.value.replayed}` : noReplay,
    atDefaults?.error === undefined ? seconds(atDefaults?.value.wallSeconds) : "failed",
  ];
}

export function floorTable(results: Result[]): string {
  const rows = results.flatMap(({ project, runs }) => {
    const inTests = runs.flatMap(({ testSeconds }) => testSeconds ?? []);
    if (inTests.length === 0) return [];
    const [floor, cpu] = [median(inTests), median(runs.map((run) => run.cpuSeconds))];
    return [[project.name, seconds(floor), seconds(cpu), percent(floor / cpu)]];
  });
  if (rows.length === 0) return "";
  return table(["Project", "Inside the selected tests", "Proctor's CPU", "Share"], rows);
}

export function mixTable(results: Result[]): string {
  const verdicts = faultSchema.shape.verdict.options;
  const rows = results.flatMap(({ project, tool, runs: [run] }) => {
    if (!run) return [];
    const counts = new Map(tally(run.faults.map(({ verdict }) => verdict)));
    const cells = verdicts.map((verdict) => String(counts.get(verdict) ?? 0));
    return [[project.name, tool.name, ...cells]];
  });
  return table(["Project", "Tool", ...verdicts], rows);
}

/** Summed over the projects of a runner, from each first run. */
export function operatorTable(results: Result[]): string {
  const groups = Map.groupBy(results, ({ tool, project }) => `${tool.name} on ${project.runner}`);
  const rows = [...groups].flatMap(([name, group]) => {
    const faults = group.flatMap(({ runs }) => runs[0]?.faults.filter(ranATest) ?? []);
    if (faults.length === 0) return [];
    const counts = tally(faults.map(({ operator }) => operator));
    const shares = counts
      .slice(0, NAMED_OPERATORS)
      .map(([operator, count]) => `${operator} ${percent(count / faults.length)}`);
    const rest = counts.slice(NAMED_OPERATORS);
    const others = rest.reduce((sum, [, count]) => sum + count, 0);
    if (others > 0) shares.push(`${rest.length} more ${percent(others / faults.length)}`);
    return [[name, String(faults.length), shares.join(", ")]];
  });
  return table(["Tool", "Faults", "Operators"], rows);
}

export function targetTable(targets: Target[]): string {
  return table(
    ["Target", "Reach", "Aim", "Standing", "Measured"],
    targets.map(({ name, reach, aim = "–", standing, measured }) => [
      name,
      reach,
      aim,
      standing,
      measured,
    ]),
  );
}
