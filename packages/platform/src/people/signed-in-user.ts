import { withTenant } from "@proctor/db";
import { keepAccessFresh } from "../access/refresh-access.ts";

export interface SignedInUser {
  userId: string;
  name: string;
  /** Signed in with the link that the service prints, and so runs it. */
  isLocal: boolean;
}

/** The person behind a session. Null once they have revoked the App, or their tokens ran out. */
export async function signedInUser(userId: string): Promise<SignedInUser | null> {
  const read = () => withTenant(null, (tx) => tx.user.findUnique({ where: { id: userId } }));
  const before = await read();
  if (!before?.githubTokens) return null;
  await keepAccessFresh(before);
  const user = await read();
  return user?.githubTokens ? { userId, name: user.name, isLocal: false } : null;
}
