import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { readConductor, type ConductorSettings } from "./settings.ts";

export function getConductorSettings(viewer: Viewer, id: string): Promise<ConductorSettings> {
  return withAccess(
    viewer,
    "admin",
    { kind: "repository", id },
    async (tx) => (await readConductor(tx, id)).settings,
  );
}
