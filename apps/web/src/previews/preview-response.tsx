import type { Preview } from "@proctor/platform";
import { LRUCache } from "lru-cache";
import { ImageResponse } from "next/og";
import { PreviewCard } from "./preview-card.tsx";
import { PREVIEW_SIZE } from "./unfurl.ts";

/** Drawing costs far more than a page. The key is the content, so access is still asked each time. */
const pictures = new LRUCache<string, ArrayBuffer, Preview>({
  max: 200,
  fetchMethod: (_key, _stale, { context }) =>
    new ImageResponse(<PreviewCard {...context} />, PREVIEW_SIZE).arrayBuffer(),
});

export async function previewResponse(preview: Preview): Promise<Response> {
  const picture = await pictures.forceFetch(JSON.stringify(preview), { context: preview });
  return new Response(picture, {
    // A stored copy would outlive a revoked link, or a repository's being public.
    headers: { "Content-Type": "image/png", "Cache-Control": "no-store" },
  });
}
