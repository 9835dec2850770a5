import { z } from "zod";

export const text = z.string().trim().min(1);
const scalar = z.union([z.string(), z.number(), z.boolean()], "Expected text or a number");

/** A key with nothing after it is null in YAML. */
export const orEmpty = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? {}, schema);

export const list = (description: string) =>
  z
    .union([text, z.array(text)], "Expected text, or a list of it")
    .nullish()
    .transform((value) => [value ?? []].flat())
    .describe(description);

export const variables = z
  .record(z.string().regex(/^[A-Za-z_]\w*$/), scalar.transform(String))
  .nullish()
  .transform((value) => value ?? {});

/** `./apps/web/` and `apps\web` are both `apps/web`. */
export function folderName(typed: string): string {
  const parts = typed.trim().split(/[\\/]/);
  return parts.filter((part) => part !== "" && part !== ".").join("/") || ".";
}
