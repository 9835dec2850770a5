import { Readable } from "node:stream";
import { countRequest, exportOrganization } from "@proctor/platform";
import { orNotAdmin } from "../../../../settings/or-not-admin.ts";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { tooMany } from "../../../../limits/refusals.ts";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const viewer = await requireViewer();
  const seconds = await countRequest("export", viewer.userId);
  if (seconds !== null) return tooMany(seconds);
  const { name, content } = await orNotAdmin(exportOrganization(viewer, (await params).id));
  const file = `proctor-${name.replaceAll(/[^\w-]/g, "_")}.jsonl.gz`;
  // Unless told, it would count a chunk as one byte, and read thousands ahead of a slow client.
  const body = Readable.toWeb(content, { strategy: { highWaterMark: 1 } });
  return new Response(body as ReadableStream, {
    headers: {
      "Content-Type": "application/gzip",
      "Content-Disposition": `attachment; filename="${file}"`,
      "Cache-Control": "private, no-store",
    },
  });
}
