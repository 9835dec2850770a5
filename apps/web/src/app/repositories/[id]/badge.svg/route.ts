import { readBadge } from "@proctor/platform";
import type { NextRequest } from "next/server";
import { orMissing } from "../../../../access/or-not-found.ts";
import { badgeSvg } from "../../../../badges/badge-svg.ts";

export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const token = request.nextUrl.searchParams.get("token");
  const badge = await orMissing(readBadge((await params).id, token));
  return new Response(badgeSvg(badge), {
    // GitHub's image proxy would otherwise keep an old score, and one whose token was replaced.
    headers: { "Content-Type": "image/svg+xml; charset=utf-8", "Cache-Control": "no-cache" },
  });
}
