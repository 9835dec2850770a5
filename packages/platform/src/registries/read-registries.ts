import { seal, unseal } from "../app/sealing.ts";
import { loadRun } from "../runs/with-run.ts";
import { withAttempt, type Attempt } from "../steps/attempt.ts";
import type { RegistryKind } from "./parse-registry.ts";

export interface PrivateRegistry {
  kind: RegistryKind;
  url: string;
  scopes: string[];
  /** The header's value. */
  authorization: string;
}

const purposeOf = (repositoryId: string, url: string): string => `registry ${repositoryId} ${url}`;

export function sealCredentials(
  repositoryId: string,
  url: string,
  authorization: string,
): Promise<string> {
  return seal(purposeOf(repositoryId, url), { authorization });
}

/** In the clear, for a worker alone. From a fork's run they are withheld. */
export function readRegistries(attempt: Attempt): Promise<PrivateRegistry[] | "withheld"> {
  const { repositoryId, runId } = attempt;
  return withAttempt(attempt, async (tx) => {
    const rows = await tx.registry.findMany({ where: { repositoryId }, orderBy: { url: "asc" } });
    if (rows.length > 0 && (await loadRun(tx, runId)).fromFork) return "withheld";
    const opened = rows.map(async ({ kind, url, scopes, credentials }) => {
      const secret = (await unseal(purposeOf(repositoryId, url), credentials)) as {
        authorization: string;
      };
      return { kind, url, scopes, ...secret };
    });
    return Promise.all(opened);
  });
}
