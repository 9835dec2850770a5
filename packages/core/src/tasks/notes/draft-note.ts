import { shortHash } from "../../findings/short-hash.ts";
import { oneLine } from "./exact-text.ts";

/** What the spec agent rests an answer on. */
export interface Draft {
  /** Found word for word in the documentation. */
  quote?: string | undefined;
  /** Where the quote is from. */
  source?: string | undefined;
  /** Why a person should check the answer. */
  check?: string | undefined;
}

const DRAFTED = /^Drafted by the spec agent \(([\da-f]{4})\)/;
const DRAFTED_BY_QIKLY = /^(?:Answer below drafted by qikly|Drafted from your documentation)/;
const CHECK = /^CHECK\b:?\s*(.*)/;

/** The first note holds a digest of the answer, so that one which is then edited becomes the owner's. */
export function draftNotes(answer: string, { quote, source, check }: Draft): string[] {
  const basis = quote ? `, from ${source ?? "the documentation"}: "${quote}"` : ".";
  const doubt = check ?? (quote ? undefined : "nothing that it read decides this.");
  return [
    `Drafted by the spec agent (${shortHash(answer, 4)})${basis}`,
    ...(doubt === undefined ? [] : [`CHECK: ${doubt}`]),
  ].map(oneLine);
}

export function readDraftNotes(
  notes: readonly string[],
  answer: string,
): { isDrafted: boolean; check?: string } {
  const digest = notes.map((note) => DRAFTED.exec(note)?.[1]).findLast(Boolean);
  if (digest !== undefined && digest !== shortHash(answer, 4)) return { isDrafted: false };
  const check = notes.map((note) => CHECK.exec(note)?.[1]).findLast((why) => why !== undefined);
  if (check !== undefined) return { isDrafted: true, check };
  return { isDrafted: digest !== undefined || notes.some((note) => DRAFTED_BY_QIKLY.test(note)) };
}
