import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { MAX_REGISTRIES, parseRegistry, type TypedRegistry } from "./parse-registry.ts";
import { sealCredentials } from "./read-registries.ts";

/** Adds the registry, or replaces the one at this address. */
export function setRegistry(viewer: Viewer, id: string, typed: TypedRegistry): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    const { id: repositoryId, organizationId } = repository;
    const { url, scopes, authorization } = parseRegistry(typed);
    const credentials = await sealCredentials(repositoryId, url, authorization);
    await lockRepository(tx, repositoryId);
    const { count: replaced } = await tx.registry.deleteMany({ where: { repositoryId, url } });
    if ((await tx.registry.count({ where: { repositoryId } })) >= MAX_REGISTRIES)
      throw new InvalidInputError(
        `A repository can have at most ${MAX_REGISTRIES} private registries.`,
      );
    await tx.registry.create({
      data: { organizationId, repositoryId, url, kind: typed.kind, scopes, credentials },
    });
    await recordInRepository(
      tx,
      viewer,
      repository,
      replaced ? "registry.replaced" : "registry.added",
      url,
    );
  });
}
