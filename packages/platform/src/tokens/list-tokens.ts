import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { toToken, type Token } from "./token.ts";

export interface TokenList {
  /** Newest first. `owner` is null for the viewer's own. */
  tokens: (Token & { owner: string | null })[];
  /** Those that a token of the viewer's can be for. */
  repositories: { id: string; name: string }[];
}

/** An admin sees everyone's, and anyone else their own. */
export function listTokens(viewer: Viewer, organizationId: string): Promise<TokenList> {
  return withMembership(viewer, "reader", organizationId, async (tx, { role, readable }) => {
    const userId = found(viewer.userId);
    const rows = await tx.apiToken.findMany({
      where: { organizationId, ...(role !== "admin" && { userId }) },
      include: { membership: { select: { user: { select: { name: true } } } } },
      orderBy: { id: "desc" },
    });
    return {
      tokens: rows.map((row) => ({
        ...toToken(row),
        owner: row.userId === userId ? null : row.membership.user.name,
      })),
      repositories: await tx.repository.findMany({
        where: readable,
        select: { id: true, name: true },
        orderBy: { name: "asc" },
      }),
    };
  });
}
