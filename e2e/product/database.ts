import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import type { Hosted } from "./hosted.ts";
import { RUN } from "./steps.ts";

/** When GitHub or Stripe was last asked, which changes with nobody doing anything. */
const CLOCKS = "'{access_checked_at,confirmed_at,plan_checked_at,reconcile_at}'::text[]";

/** One line for each row, read as the embedded server's owner. */
export function query({ dataDir }: Pick<Hosted, "dataDir">, sql: string): string[] {
  const read = (name: string): string => readFileSync(join(dataDir, "servers", name), "utf8");
  const port = String(read("postgres/postmaster.pid").split("\n")[3]);
  const env = { PATH: process.env.PATH, PGPASSWORD: read("postgres-password").trim() };
  const server = ["--host=127.0.0.1", `--port=${port}`, "--username=postgres"];
  const output = execFileSync("psql", [...server, "-XAtc", sql], { env, encoding: "utf8" });
  return output.split("\n").filter(Boolean);
}

/** The name and a digest of every table there is. */
export function tableDigests(hosted: Hosted): string[] {
  const tables = query(hosted, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const digests = tables.map(
    (table) => `SELECT '${table}', md5(string_agg(row, '' ORDER BY row))
      FROM (SELECT (to_jsonb(t) - ${CLOCKS})::text AS row FROM "${table}" t) rows`,
  );
  return query(hosted, `${digests.join(" UNION ALL ")} ORDER BY 1`);
}

export async function untilIdle(hosted: Hosted): Promise<void> {
  const owed = `SELECT 'step' FROM steps WHERE status <> 'finished'
    UNION SELECT 'check' FROM checks WHERE due_at IS NOT NULL
    UNION SELECT 'proposal' FROM proposals WHERE due_at IS NOT NULL
    UNION SELECT 'issue' FROM room_issues WHERE due_at IS NOT NULL
    UNION SELECT 'message' FROM slack_messages WHERE due_at IS NOT NULL
    UNION SELECT 'conductor' FROM conductors WHERE due_at <= now()
    UNION SELECT 'delivery' FROM webhook_deliveries WHERE due_at IS NOT NULL`;
  await expect.poll(() => query(hosted, owed), RUN).toEqual([]);
}
