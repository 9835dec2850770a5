import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import type { RegistryKind } from "./parse-registry.ts";

/** All that anyone is told of a private registry. */
export interface Registry {
  kind: RegistryKind;
  url: string;
  scopes: string[];
  updatedAt: Date;
}

export function listRegistries(viewer: Viewer, id: string): Promise<Registry[]> {
  return withAccess(viewer, "admin", { kind: "repository", id }, (tx) =>
    tx.registry.findMany({
      where: { repositoryId: id },
      select: { kind: true, url: true, scopes: true, updatedAt: true },
      orderBy: { url: "asc" },
    }),
  );
}
