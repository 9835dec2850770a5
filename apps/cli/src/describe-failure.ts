import type { Failure } from "@proctor/core";
import { plain } from "./terminal-text.ts";

const LOG_LINES = 20;

/** The cause, its particulars and what to do. The log stands in where there are no particulars. */
export function describeFailure({ message, details, advice, log }: Failure): string {
  const particulars = details.length > 0 || !log ? details : log.split("\n").slice(-LOG_LINES);
  return plain([message, ...particulars.map((line) => `  ${line}`), advice].join("\n"));
}
