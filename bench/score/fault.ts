import { z } from "zod";

/** Offsets count UTF-16 units of the file's text. */
const editSchema = z.object({ start: z.int(), end: z.int(), replacement: z.string() });

/** A fault as any tool reports it. */
export const faultSchema = z.object({
  file: z.string(),
  operator: z.string(),
  verdict: z.enum(["caught", "timeout", "missed", "error", "uncovered", "skipped"]),
  /** Absent where the tool's output does not give it. */
  edit: editSchema.optional(),
});

export type Fault = z.infer<typeof faultSchema>;
export type Verdict = Fault["verdict"];
export type Edit = z.infer<typeof editSchema>;

export function ranATest({ verdict }: Fault): boolean {
  return verdict === "caught" || verdict === "timeout" || verdict === "missed";
}

export function applyEdit(source: string, { start, end, replacement }: Edit): string {
  return source.slice(0, start) + replacement + source.slice(end);
}

/** Lines and columns start at 1. */
export function offsetAt(
  source: string,
  { line, column }: { line: number; column: number },
): number {
  let lineStart = 0;
  for (let passed = 1; passed < line; passed++) lineStart = source.indexOf("\n", lineStart) + 1;
  return lineStart + column - 1;
}

/** For tools that count bytes of UTF-8. */
export function editOfBytes(source: string, start: number, end: number, replacement: string): Edit {
  const bytes = Buffer.from(source);
  const units = (offset: number): number => bytes.toString("utf8", 0, offset).length;
  return { start: units(start), end: units(end), replacement };
}
