import type { Aliases } from "@proctor/core";
import { forgetPlans, type RunRow, type Transaction } from "@proctor/db";
import type { Sighting } from "./examination.ts";

/** With `rewrite`, a finding that has a row already takes the sighting's place and words. */
export async function storeFindings(
  tx: Transaction,
  run: RunRow,
  sightings: Sighting[],
  { aliases, rewrite }: { aliases: Aliases; rewrite: boolean },
): Promise<void> {
  const { organizationId, repositoryId } = run;
  await tx.$executeRaw`
    INSERT INTO findings
      (organization_id, repository_id, kind, first_run_id, id, path, description, severity)
    SELECT ${organizationId}::uuid, ${repositoryId}::uuid, 'fault', ${run.id}::uuid, * FROM unnest(
      ${sightings.map(({ findingId }) => findingId)}::text[],
      ${sightings.map(({ path }) => path)}::text[],
      ${sightings.map(({ description }) => description)}::text[],
      ${sightings.map(({ severity }) => severity)}::severity[])
    ON CONFLICT (organization_id, repository_id, id) DO UPDATE
      SET path = excluded.path, description = excluded.description, severity = excluded.severity
      WHERE ${rewrite}`;
  await forgetPlans(tx);
  if (aliases.size === 0) return;

  // Most faults are caught and never become findings. OFFSET 0 keeps this an index lookup.
  await tx.$executeRaw`
    INSERT INTO finding_aliases (organization_id, repository_id, fingerprint, finding_id)
    SELECT ${organizationId}::uuid, ${repositoryId}::uuid, alias.*
    FROM unnest(${[...aliases.keys()]}::text[], ${[...aliases.values()]}::text[]) alias (fingerprint, id),
    LATERAL (
      SELECT FROM findings f
      WHERE (organization_id, repository_id, f.id) = (${organizationId}::uuid, ${repositoryId}::uuid, alias.id)
      OFFSET 0
    ) finding
    ON CONFLICT DO NOTHING`;
}
