import { Prisma, withTenant } from "../../packages/db/src/index.ts";

export interface Storage {
  /** Rows of findings, spans and aliases. */
  findingRows: number;
  /** Those of every row that runs write, without indexes. */
  bytes: number;
  /** The same tables on disk, with their indexes. */
  bytesOnDisk: number;
}

const OF_FINDINGS = ["findings", "finding_spans", "finding_aliases"];
const TABLES = [...OF_FINDINGS, "runs", "steps", "blobs"];

export function measureStorage(organizationId: string): Promise<Storage> {
  return withTenant(organizationId, async (tx) => {
    const storage = { findingRows: 0, bytes: 0, bytesOnDisk: 0 };
    for (const table of TABLES) {
      const [size = { rows: 0, bytes: 0, onDisk: 0 }] = await tx.$queryRaw<
        Record<"rows" | "bytes" | "onDisk", number>[]
      >`
        SELECT count(*)::int AS rows, coalesce(sum(pg_column_size(t.*)), 0)::float8 AS bytes,
               pg_total_relation_size(${table}::regclass)::float8 AS "onDisk"
        FROM ${Prisma.raw(table)} t`;
      if (OF_FINDINGS.includes(table)) storage.findingRows += size.rows;
      storage.bytes += size.bytes;
      storage.bytesOnDisk += size.onDisk;
    }
    return storage;
  });
}
