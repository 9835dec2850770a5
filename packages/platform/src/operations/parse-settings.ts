import { z } from "zod";

export const oneOf = <const Word extends string>(words: [Word, ...Word[]], error: string) =>
  z.string().toLowerCase().pipe(z.enum(words, error));

/** A blank variable counts as unset. The error names every wrong variable, and never a value. */
export function parseSettings<Settings>(
  schema: z.ZodType<Settings>,
  env: NodeJS.ProcessEnv,
  otherProblems: (given: NodeJS.ProcessEnv) => string[],
): Settings {
  const given = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]),
  ) as NodeJS.ProcessEnv;
  const { data, error } = schema.safeParse(given);
  const problems = [
    ...(error?.issues.map(({ path, message }) => `${path.join("")} ${message}.`) ?? []),
    ...otherProblems(given),
  ];
  if (!data || problems.length > 0) throw new Error(problems.join(" "));
  return data;
}
