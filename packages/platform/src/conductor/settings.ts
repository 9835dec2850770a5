import type { RoomSeverity } from "@proctor/core";
import type { ConductorRow, RepositoryRow, Transaction } from "@proctor/db";

/** A repository's policy for rooms. Nothing in the repository can change it. */
export interface ConductorSettings {
  runDollars: number;
  monthDollars: number;
  /** These two also hold a model whose price is unknown. */
  runTokens: number;
  monthTokens: number;
  /** Those of a scheduled run and a release. With none, all that need nothing. */
  scenarios: string[];
  parallel: number;
  /** A cron pattern, in UTC. */
  schedule: string | null;
  onRelease: boolean;
  retests: boolean;
  /** These four count the runs that no person started, since it was last resumed or one of them changed. */
  stopAfterRuns: number | null;
  stopAfterDollars: number | null;
  stopAfterQuietRuns: number | null;
  stopsOnSevere: boolean;
  asksToFile: boolean;
  asksToClose: boolean;
  leastSeverity: RoomSeverity;
}

export const USUAL_SETTINGS: ConductorSettings = {
  runDollars: 10,
  monthDollars: 50,
  runTokens: 10_000_000,
  monthTokens: 100_000_000,
  scenarios: [],
  parallel: 2,
  schedule: null,
  onRelease: false,
  retests: true,
  stopAfterRuns: null,
  stopAfterDollars: null,
  stopAfterQuietRuns: null,
  stopsOnSevere: false,
  asksToFile: true,
  asksToClose: true,
  leastSeverity: "medium",
};

type State = Pick<ConductorRow, "scheduledAt" | "pause" | "resumedAfter" | "problem">;

export type Conductor = State & { settings: ConductorSettings };

export async function readConductor(tx: Transaction, repositoryId: string): Promise<Conductor> {
  const row = await tx.conductor.findFirst({ where: { repositoryId } });
  const { scheduledAt = null, pause = null, resumedAfter = 0, problem = null } = row ?? {};
  const settings = {
    ...USUAL_SETTINGS,
    ...(row?.settings as Partial<ConductorSettings> | undefined),
  };
  return { scheduledAt, pause, resumedAfter, problem, settings };
}

/** Needs the repository locked. */
export async function updateConductor(
  tx: Transaction,
  { organizationId, id: repositoryId }: RepositoryRow,
  { settings, ...state }: Partial<Conductor & Pick<ConductorRow, "dueAt">>,
): Promise<void> {
  const key = { organizationId, repositoryId };
  const update = { ...state, ...(settings && { settings: { ...settings } }) };
  await tx.conductor.upsert({
    where: { organizationId_repositoryId: key },
    create: { ...key, settings: {}, ...update },
    update,
  });
}
