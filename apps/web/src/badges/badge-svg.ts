import { formatScore } from "@proctor/core";
import type { Badge } from "@proctor/platform";

const LABEL = "faults caught";
const LABEL_WIDTH = 84;
const CHARACTER_WIDTH = 7;
const PADDING = 6;

/** Holds no text from the repository, so it has nothing to escape. */
export function badgeSvg({ score }: Badge): string {
  const value = score === null ? "no score" : formatScore(score);
  const valueWidth = value.length * CHARACTER_WIDTH + 2 * PADDING + 2;
  const width = LABEL_WIDTH + valueWidth;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" role="img">
  <title>${LABEL}: ${value}</title>
  <clipPath id="corners"><rect width="${width}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#corners)">
    <rect width="${LABEL_WIDTH}" height="20" fill="#3e3e4b"/>
    <rect x="${LABEL_WIDTH}" width="${valueWidth}" height="20" fill="${score === null ? "#6b6b7a" : "#4f46dc"}"/>
  </g>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
    <text x="${LABEL_WIDTH / 2}" y="14" textLength="${LABEL_WIDTH - 2 * PADDING}">${LABEL}</text>
    <text x="${LABEL_WIDTH + valueWidth / 2}" y="14">${value}</text>
  </g>
</svg>
`;
}
