import { withTenant } from "@proctor/db";
import { requireApp } from "../app/stored-app.ts";
import { scheduleHints } from "../webhooks/schedule-hints.ts";
import { installedOrganization } from "./installed-organization.ts";

/** Looks for installations that no webhook told of. Known ones have a schedule of their own. */
export async function findInstallations(): Promise<void> {
  for (const id of await (await requireApp()).client.listInstallationIds()) {
    const state = (await installedOrganization(id))?.installationState;
    if (state && state !== "deleted") continue;
    await withTenant(null, (tx) => scheduleHints(tx, id, [{ kind: "installation" }]));
  }
}
