import { RunFailure, parseConfig } from "@proctor/core";
import { InvalidInputError } from "../access/errors.ts";

/** The text of a draft proctor.yaml as it would be committed. A browser sends each line break as CRLF. */
export function parseDraft(sent: string): string {
  const text = sent.replaceAll("\r\n", "\n");
  try {
    parseConfig(text);
  } catch (error) {
    throw error instanceof RunFailure
      ? new InvalidInputError(error.failure.details.join("\n"))
      : error;
  }
  return text.endsWith("\n") ? text : `${text}\n`;
}
