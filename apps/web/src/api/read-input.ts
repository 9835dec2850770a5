import type { z } from "zod";
import { readBody } from "../limits/read-body.ts";
import { ApiError } from "./errors.ts";

/** An object in JSON takes three bytes, and twenty times that once it is read. */
const MOST_PARTS = 1_500_000;

/** An empty body reads as an empty object. */
export async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const bytes = await readBody(request, maxBytes);
  if (bytes === null) throw new ApiError("too_large", `The body is over ${maxBytes} bytes.`);
  if (hasTooManyParts(bytes)) throw new ApiError("too_large", "The body has too many parts.");
  try {
    return bytes.length === 0 ? {} : JSON.parse(bytes.toString());
  } catch {
    throw new ApiError("invalid_request", "The body is not JSON.");
  }
}

function hasTooManyParts(bytes: Buffer): boolean {
  let parts = 0;
  for (const opening of "{[") {
    for (let at = bytes.indexOf(opening); at >= 0; at = bytes.indexOf(opening, at + 1)) {
      if ((parts += 1) > MOST_PARTS) return true;
    }
  }
  return false;
}

/** An offset can carry a time past these years, which Postgres refuses or its driver cannot read back. */
export function toTime(text: string, context: z.RefinementCtx): Date {
  const time = new Date(text);
  const year = time.getUTCFullYear();
  if (year < 1 || year > 9999) context.addIssue("Give a time in the years 1 to 9999, in UTC.");
  return time;
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown, place: string): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const message = `${[place, ...(issue?.path ?? [])].join(".")}: ${issue?.message}`;
  throw new ApiError("invalid_request", message.slice(0, 500));
}

/** The decoded parts of the path, after its first `skipped`. An escaped slash stays within its part. */
export function pathParts(request: Request, skipped: number): string[] {
  try {
    const parts = new URL(request.url).pathname.split("/").slice(skipped + 1);
    return parts.map(decodeURIComponent);
  } catch {
    throw new ApiError("invalid_request", "The path has a broken escape.");
  }
}
