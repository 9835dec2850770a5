import { Readable, pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import type { Viewer } from "../access/viewer.ts";
import { withMembership } from "../access/with-access.ts";
import { recordEvent } from "../audit/record-event.ts";
import { exportLines, type Source } from "./export-lines.ts";
import { readOrganization } from "./organization.ts";

/** Gzipped JSON Lines. Access is checked at each read, so the stream fails once it is lost. */
export async function exportOrganization(
  viewer: Viewer,
  organizationId: string,
): Promise<{ name: string; content: Readable }> {
  const read: Source["read"] = (work) => withMembership(viewer, "admin", organizationId, work);
  const name = await read(async (tx) => {
    const { name: subject } = await readOrganization(tx, organizationId);
    await recordEvent(tx, viewer, { organizationId, action: "organization.exported", subject });
    return subject;
  });
  const lines = Readable.from(exportLines({ organizationId, read }), { objectMode: false });
  // A failure reaches whoever reads the last stream.
  return { name, content: pipeline(lines, createGzip(), () => {}) };
}
