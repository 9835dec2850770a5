import { ForbiddenError, InvalidInputError, found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess, withMembership } from "../access/with-access.ts";
import { recordToken } from "./record-token.ts";
import { TOKEN_SCOPES, hashOf, newSecret, type TokenScope } from "./token.ts";

const MOST_TOKENS = 50;
const LONGEST_NAME = 60;

export interface TokenRequest {
  name: string;
  scopes: TokenScope[];
  repositoryId: string | null;
  expiresAt: Date | null;
}

/** Returns the secret, which is not stored. Any member may have one: it can do no more than they can. */
export async function createToken(
  viewer: Viewer,
  organizationId: string,
  request: TokenRequest,
): Promise<string> {
  const { repositoryId: id, expiresAt } = request;
  if (viewer.token) throw new ForbiddenError("A token cannot make another.");
  if (id !== null) await withAccess(viewer, "reader", { kind: "repository", id }, async () => {});
  return withMembership(viewer, "reader", organizationId, async (tx, { readable }) => {
    if (id !== null) found(await tx.repository.findFirst({ where: { ...readable, id } }));
    const name = request.name.trim();
    const scopes = TOKEN_SCOPES.filter((scope) => request.scopes.includes(scope));
    if (name === "" || name.length > LONGEST_NAME || /\p{C}/u.test(name))
      throw new InvalidInputError(`Give the token a name of up to ${LONGEST_NAME} characters.`);
    if (scopes.length === 0) throw new InvalidInputError("Choose at least one scope.");
    const owner = { organizationId, userId: found(viewer.userId) };
    if ((await tx.apiToken.count({ where: owner })) >= MOST_TOKENS)
      throw new InvalidInputError(`You have ${MOST_TOKENS} tokens here. Revoke one first.`);

    const secret = newSecret();
    const token = await tx.apiToken.create({
      data: { ...owner, repositoryId: id, name, scopes, expiresAt, hash: hashOf(secret) },
    });
    await recordToken(tx, viewer, "token.created", token);
    return secret;
  });
}
