import { getRoomImage } from "@proctor/platform";
import { orNotFound } from "../../../../../access/or-not-found.ts";
import { currentViewer } from "../../../../../access/require-viewer.ts";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; name: string }> },
): Promise<Response> {
  const { id, name } = await params;
  return new Response(await orNotFound(getRoomImage(await currentViewer(), id, name)), {
    headers: {
      "Content-Type": "image/jpeg",
      "X-Content-Type-Options": "nosniff",
      "Cross-Origin-Resource-Policy": "same-origin",
      "Cache-Control": "private, no-store",
    },
  });
}
