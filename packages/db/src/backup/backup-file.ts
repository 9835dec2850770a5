import { z } from "zod";

/**
 * A backup is gzipped JSON lines: a head, batches of rows in Postgres's own text form, and a count.
 * It holds no schema, role or grant: restoring makes those by migrating, for the new owner.
 */
export const head = z.object({ proctorBackup: z.literal(1), migration: z.string() });

export const entry = z.union([
  z.object({ table: z.string(), rows: z.array(z.string()) }),
  z.object({ rowsInAll: z.int() }),
]);

/** JSON leaves Unicode's own line ends as they are, and readline would split at them. */
export function asLine(line: z.infer<typeof head | typeof entry>): string {
  return `${JSON.stringify(line).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}
