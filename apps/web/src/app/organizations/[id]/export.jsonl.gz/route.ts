import { ReadableStream as WebStream } from "node:stream/web";
import { countRequest, exportOrganization } from "@proctor/platform";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { tooMany } from "../../../../limits/refusals.ts";
import { orNotAdmin } from "../../../../settings/or-not-admin.ts";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const viewer = await requireViewer();
  const seconds = await countRequest("export", viewer.userId);
  if (seconds !== null) return tooMany(seconds);
  const { name, content } = await orNotAdmin(exportOrganization(viewer, (await params).id));
  const file = `proctor-${name.replaceAll(/[^\w-]/g, "_")}.jsonl.gz`;
  // It reads nothing ahead of a slow client.
  return new Response(WebStream.from(content) as ReadableStream, {
    headers: {
      "Content-Type": "application/gzip",
      "Content-Disposition": `attachment; filename="${file}"`,
      "Cache-Control": "private, no-store",
    },
  });
}
