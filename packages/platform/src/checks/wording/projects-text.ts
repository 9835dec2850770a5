import {
  codeBlock,
  projectScores,
  projectStanding,
  type Failure,
  type ScoreReport,
} from "@proctor/core";
import type { Standing } from "../read-standing.ts";
import { clip } from "./clip.ts";

const MAX_LENGTH = 3_000;

/** A line for each project that ran, in Markdown. Empty where there is only one, with no threshold. */
export function projectsText(standing: Standing, report: ScoreReport): string {
  const projects = projectScores(report);
  if (projects.length < 2 && projects[0]?.threshold === undefined) return "";
  const ran = projects.filter(({ state }) => state !== "unaffected");
  const lines = ran.flatMap((project) => [
    `${project.name}: ${projectStanding(project)}`,
    ...(project.failure?.details.slice(0, 3).map((line) => `  ${clip(line, 300)}`) ?? []),
  ]);
  const rest = projects.length - ran.length;
  if (rest > 0) lines.push(`Not affected, and so not run: ${rest} of ${projects.length} projects.`);
  const link = registryLink(
    standing,
    ran.map(({ failure }) => failure),
  );
  return [codeBlock("text", clip(lines.join("\n"), MAX_LENGTH)), link].filter(Boolean).join("\n\n");
}

export function registryLink(
  { run, url }: Pick<Standing, "run" | "url">,
  failures: (Failure | undefined)[],
): string {
  if (!failures.some((failure) => failure?.kind === "registry-refused")) return "";
  const settings = new URL(`/repositories/${run.repositoryId}/settings#registries`, url);
  return `[Private registries in Proctor](${settings.href})`;
}
