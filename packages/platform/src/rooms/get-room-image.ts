import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { withFollowUp } from "../follow-ups/follow-up.ts";

/** A screenshot's bytes, which came out of a sandbox. */
export function getRoomImage(
  viewer: Viewer,
  runId: string,
  name: string,
): Promise<Uint8Array<ArrayBuffer>> {
  return withFollowUp(
    viewer,
    runId,
    "room",
    async (tx) => found(await tx.roomImage.findFirst({ where: { runId, name } })).content,
  );
}
