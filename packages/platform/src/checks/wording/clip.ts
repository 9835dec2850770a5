import { shorten } from "@proctor/core";
import { storableText } from "@proctor/db";

/** A report comes out of the sandbox, so any of its texts may be of any length. */
export function clip(text: string, length: number): string {
  return storableText(shorten(text, length));
}
