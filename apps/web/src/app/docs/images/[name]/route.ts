import { notFound } from "next/navigation";
import { loadManual } from "../../../../manual/read-manual.ts";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  const { type, bytes } = (await loadManual()).images.get((await params).name) ?? notFound();
  return new Response(bytes, {
    headers: { "Content-Type": type, "Cache-Control": "public, max-age=3600" },
  });
}
