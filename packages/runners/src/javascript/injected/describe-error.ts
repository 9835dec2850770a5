import { stripVTControlCharacters } from "node:util";

/** The first line of what was thrown. */
export function describeError(error: unknown): string {
  const { name, message } = Object(error) as { name?: unknown; message?: unknown };
  const text = typeof message === "string" ? message : String(error);
  const line = stripVTControlCharacters(text).trim().split("\n", 1)[0] ?? "";
  return typeof name === "string" && !line.startsWith(name) ? `${name}: ${line}` : line;
}
