import { count, dollarsText, type ModelUsage } from "@proctor/core";
import type { RepositoryRow, Transaction } from "@proctor/db";
import { recordInRepository } from "../audit/record-event.ts";
import { readConductor, updateConductor, type ConductorSettings } from "./settings.ts";

interface AutomaticRun {
  dollars: number;
  /** The severities of its new findings. Null unless it judged a room. */
  discovered: string[] | null;
}

/** `runs` are oldest first. One that judged nothing neither adds to a quiet stretch nor ends it. */
function reasonToStop(settings: ConductorSettings, runs: AutomaticRun[]): string | null {
  const { stopsOnSevere, stopAfterRuns, stopAfterDollars, stopAfterQuietRuns } = settings;
  const judged = runs.flatMap(({ discovered }) => (discovered ? [discovered] : []));
  const severe = judged.flat().find((each) => each === "critical" || each === "high");
  if (stopsOnSevere && severe) return `A run found a new ${severe} finding.`;
  if (runs.length >= (stopAfterRuns ?? Infinity))
    return `It has started ${count(runs.length, "run")}.`;
  const dollars = runs.reduce((sum, run) => sum + run.dollars, 0);
  if (dollars >= (stopAfterDollars ?? Infinity))
    return `Its runs have spent ${dollarsText(dollars)}.`;
  const quiet = judged.length - 1 - judged.findLastIndex((each) => each.length > 0);
  return quiet >= (stopAfterQuietRuns ?? Infinity)
    ? `It has found nothing new in ${count(quiet, "run")}.`
    : null;
}

/** Pauses the conductor if a rule says so, and returns whether it is paused. Needs the repository locked. */
export async function applyStopRules(tx: Transaction, repository: RepositoryRow): Promise<boolean> {
  const conductor = await readConductor(tx, repository.id);
  if (conductor.pause !== null) return true;
  const rows = await tx.roomRun.findMany({
    where: {
      trigger: { not: "person" },
      run: { repositoryId: repository.id, number: { gt: conductor.resumedAfter } },
    },
    select: { usage: true, place: true, discovered: true },
    orderBy: { run: { number: "asc" } },
  });
  const runs = rows.map(({ usage, place, discovered }) => ({
    dollars: (usage as ModelUsage).dollars,
    discovered: place === null ? null : discovered,
  }));
  const pause = reasonToStop(conductor.settings, runs);
  if (pause === null) return false;
  await updateConductor(tx, repository, { pause });
  await recordInRepository(tx, "Proctor", repository, "conductor.paused", pause);
  return true;
}
