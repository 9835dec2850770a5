import { InvalidInputError } from "../access/errors.ts";

const MAX_REASON_LENGTH = 500;

/** Why a finding is dismissed or accepted, as a form sends it. */
export function parseReason(typed: string): string {
  const reason = typed.replaceAll("\r\n", "\n").trim();
  if (reason === "") throw new InvalidInputError("Give a reason, for whoever reads this later.");
  if (reason.length > MAX_REASON_LENGTH) {
    throw new InvalidInputError(`A reason can have at most ${MAX_REASON_LENGTH} characters.`);
  }
  return reason;
}
