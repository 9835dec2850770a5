import { serviceUrl } from "@proctor/platform";
import type { Metadata } from "next";

export const PREVIEW_SIZE = { width: 1200, height: 630 };

interface Link {
  title: string;
  description: string;
  /** The path that has a `preview.png` under it. */
  under: string;
}

/** The tags from which chat apps make a link's card. */
export function unfurl({ title, description, under }: Link): Metadata {
  const url = `${serviceUrl()}${under}/preview.png`;
  const images = [{ url, alt: description, type: "image/png", ...PREVIEW_SIZE }];
  return {
    description,
    openGraph: { type: "website", siteName: "Proctor", title, description, images },
    twitter: { card: "summary_large_image", title, description, images },
  };
}
