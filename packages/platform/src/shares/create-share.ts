import { randomBytes } from "node:crypto";
import { InvalidInputError } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withAccess } from "../access/with-access.ts";
import { recordShare } from "./record-share.ts";
import { toShare, type Share } from "./share.ts";

const TEN_YEARS_MS = 3653 * 24 * 60 * 60 * 1000;

export function createShare(
  viewer: Viewer,
  input: { runId: string; expiresAt: Date | null; includeSource: boolean },
): Promise<Share> {
  const { runId, expiresAt, includeSource } = input;
  return withAccess(
    viewer,
    "writer",
    { kind: "run", id: runId },
    async (tx, { organizationId, repository }) => {
      const life = expiresAt && expiresAt.getTime() - Date.now();
      if (life !== null && !(life > 0 && life <= TEN_YEARS_MS)) {
        throw new InvalidInputError("A link must expire within the next ten years, or never.");
      }
      // Hex, because chat and mail programs cut a link that ends in `-` or `_`.
      const token = randomBytes(24).toString("hex");
      const data = { organizationId, runId, token, expiresAt, includeSource };
      const share = await tx.share.create({ data });
      await recordShare(tx, viewer, repository, "share.created", share);
      return toShare(share);
    },
  );
}
