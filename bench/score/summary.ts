import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import type { Notebook } from "../measure/notebook.ts";
import { digest, tally } from "../measure/statistics.ts";
import type { Options } from "./options.ts";
import type { Result } from "./parts/compare.ts";
import { floorTable, mixTable, operatorTable, speedTable, targetTable } from "./tables.ts";
import type { Target } from "./targets.ts";
import { proctor } from "./tools/proctor.ts";

export function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown model"}`;
  const load = `load average ${loadavg()[0]?.toFixed(1)} at the start`;
  return `${processor}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, ${load}.`;
}

export interface Sitting {
  machine: string;
  options: Options;
  reused: Notebook["reused"];
  results: Result[];
  targets: Target[];
}

/** The whole report as Markdown, with the headline last. */
export function summary(sitting: Sitting): string {
  const { results, targets } = sitting;
  const compared = results.length > 0;
  const sections = {
    Conditions: conditions(sitting),
    Speed: compared && speedTable(results),
    Floor: floorTable(results),
    Verdicts: compared && mixTable(results),
    Operators: compared && operatorTable(results),
    "Failures and disagreements": problems(sitting).join("\n"),
    Targets: targets.length > 0 && targetTable(targets),
  };
  const texts = Object.entries(sections).flatMap(([title, text]) =>
    text ? `### ${title}\n\n${text}` : [],
  );
  return [...texts, headline(targets)].join("\n\n");
}

function conditions({ machine, options, reused, results }: Sitting): string {
  const peers = new Set(results.flatMap(({ tool, project }) => tool.packages(project)[0] ?? []));
  const lines = [`${machine} Workers: ${options.workers}.`];
  if (peers.size > 0) lines.push(`Peers: ${[...peers].join(", ")}.`);
  for (const { name, origin, runner, files } of options.projects) {
    const version = "version" in origin ? ` ${origin.version}` : "";
    lines.push(`${name}${version} (${runner}): ${files.join(", ")}`);
  }
  if (reused.length > 0) {
    const [oldest] = reused.map(({ takenAt }) => takenAt).toSorted();
    const counts = tally(reused.map(({ name }) => name.split("/")[1] ?? name));
    const list = counts.map(([tool, count]) => `${count} of ${tool}`).join(", ");
    lines.push(`Saved measurements were reused, the oldest from ${oldest}: ${list}.`);
  }
  return lines.map((line) => `- ${line}`).join("\n");
}

function problems({ results, targets }: Sitting): string[] {
  const failure = (what: string, error: string | undefined): string[] =>
    error === undefined ? [] : [`- ${what} failed:\n\n${error.replace(/^/gm, "      ")}\n`];
  const ofResults = results.flatMap(({ project, tool, runs, error, replay, atDefaults }) => {
    const name = `${tool.name} on ${project.name}`;
    const varies = tool === proctor && new Set(runs.map(({ faults }) => digest(faults))).size > 1;
    return [
      ...failure(name, error),
      ...failure(`${name} at default settings`, atDefaults?.error),
      ...failure(`The replay of ${name}`, replay?.error),
      ...(replay?.value?.disagreements ?? []).map((text) => `- ${name}, ${text}`),
      ...(varies ? [`- ${name}: verdicts differ between runs`] : []),
    ];
  });
  return [...ofResults, ...targets.flatMap(({ name, error }) => failure(name, error))];
}

function headline(targets: Target[]): string {
  if (targets.length === 0) return "No target was measured.";
  const ratios = targets.flatMap((target) => target.headline ?? []);
  const reached = targets.filter(({ standing }) => standing !== "short").length;
  const speed = ratios.length > 0 ? `Faults per CPU-second: ${ratios.join(", ")}. ` : "";
  return `${speed}Targets reached: ${reached} of ${targets.length} measured.`;
}
