import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordInRepository } from "../audit/record-event.ts";
import { lockRepository } from "../repositories/lock-repository.ts";
import { MAX_VARIABLES, parseName, parseValue } from "./parse-variable.ts";
import { sealVariable } from "./read-variables.ts";

/** Adds the variable, or replaces the value of the one that has this name. */
export function setVariable(
  viewer: Viewer,
  id: string,
  typed: { name: string; value: string },
): Promise<void> {
  return withAccess(viewer, "admin", { kind: "repository", id }, async (tx, { repository }) => {
    // The id in the address may be in capitals, and the seal is bound to its exact text.
    const { id: repositoryId, organizationId } = repository;
    const name = parseName(typed.name);
    const value = await sealVariable(repositoryId, name, parseValue(typed.value));
    await lockRepository(tx, repositoryId);
    const { count: replaced } = await tx.testVariable.updateMany({
      where: { repositoryId, name },
      data: { value, updatedAt: new Date() },
    });
    if (replaced) return recordInRepository(tx, viewer, repository, "variable.replaced", name);

    if ((await tx.testVariable.count({ where: { repositoryId } })) >= MAX_VARIABLES) {
      throw new InvalidInputError(`A repository can have at most ${MAX_VARIABLES} test variables.`);
    }
    await tx.testVariable.create({ data: { organizationId, repositoryId, name, value } });
    await recordInRepository(tx, viewer, repository, "variable.added", name);
  });
}
