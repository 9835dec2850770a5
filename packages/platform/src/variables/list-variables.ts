import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";

/** All that anyone is told of a test variable. */
export interface Variable {
  name: string;
  updatedAt: Date;
}

export function listVariables(viewer: Viewer, id: string): Promise<Variable[]> {
  return withAccess(viewer, "admin", { kind: "repository", id }, (tx) =>
    tx.testVariable.findMany({
      where: { repositoryId: id },
      select: { name: true, updatedAt: true },
      orderBy: { name: "asc" },
    }),
  );
}
