import { organizationsOfUser } from "@proctor/db";
import { NotFoundError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { refreshViewer, withMembership } from "../access/with-access.ts";
import { readOrganization, type Organization } from "./organization.ts";

/** The viewer's own, by name, but for those that have removed the App. */
export async function listOrganizations(viewer: Viewer): Promise<Organization[]> {
  await refreshViewer(viewer);
  const organizations: Organization[] = [];
  for (const id of await organizationsOfUser(found(viewer.userId))) {
    try {
      organizations.push(
        await withMembership(viewer, "reader", id, (tx) => readOrganization(tx, id)),
      );
    } catch (error) {
      // GitHub has just said that they left it.
      if (!(error instanceof NotFoundError)) throw error;
    }
  }
  return organizations
    .filter(({ installation }) => installation?.state !== "deleted")
    .sort((a, b) => a.name.localeCompare(b.name));
}
