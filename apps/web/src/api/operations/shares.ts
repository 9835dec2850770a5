import { createShare, listShares, revokeShare, type Share } from "@proctor/platform";
import { z } from "zod";
import { DEFAULT_LIFETIME, expiryOf } from "../../shares/lifetimes.ts";
import { operation } from "../operation.ts";
import { pageUrl } from "../page-url.ts";
import { pageQuery, pageSchema, readPage } from "../paging.ts";

const shareSchema = z
  .object({
    id: z.string(),
    runId: z.string(),
    url: z.string().describe("Whoever holds it sees the run."),
    includeSource: z.boolean(),
    state: z.enum(["live", "expired", "revoked"]),
    createdAt: z.date(),
    expiresAt: z.date().nullable(),
  })
  .meta({ id: "Share" });

const linked = (share: Share) => ({ ...share, url: pageUrl(`/share/${share.token}`) });

export const SHARE_OPERATIONS = [
  operation(
    {
      id: "listShares",
      summary: "List a run's links, newest first",
      method: "GET",
      path: "/runs/{runId}/shares",
      scope: "share",
      query: pageQuery,
      response: pageSchema(shareSchema),
    },
    ({ viewer, params, query }) =>
      readPage(
        query,
        { schema: z.guid(), of: ({ id }: { id: string }) => id },
        async (after, limit) =>
          (await listShares(viewer, params.runId))
            .filter(({ id }) => after === undefined || id < after)
            .sort((a, b) => (a.id < b.id ? 1 : -1))
            .slice(0, limit)
            .map(linked),
      ),
  ),
  operation(
    {
      id: "createShare",
      summary: "Make a link that opens a run with no account",
      method: "POST",
      path: "/runs/{runId}/shares",
      scope: "share",
      body: z.object({
        includeSource: z.boolean().default(true),
        expiresAt: z.iso
          .datetime({ offset: true })
          .nullish()
          .describe("By default in 30 days. Null for never."),
      }),
      status: 201,
      response: shareSchema,
    },
    async ({ viewer, params, body: { includeSource, expiresAt: asked } }) => {
      const chosen = asked ? new Date(asked) : null;
      const expiresAt = asked === undefined ? expiryOf(DEFAULT_LIFETIME, new Date()) : chosen;
      return linked(await createShare(viewer, { runId: params.runId, includeSource, expiresAt }));
    },
  ),
  operation(
    {
      id: "revokeShare",
      summary: "End a link",
      method: "DELETE",
      path: "/shares/{shareId}",
      scope: "share",
    },
    ({ viewer, params }) => revokeShare(viewer, params.shareId),
  ),
];
