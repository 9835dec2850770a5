import { Prisma, readBlob, readBlobs, type Transaction } from "@proctor/db";
import type { Manifest } from "../reports/stored-report.ts";
import { EXPORTED, type ExportedTable } from "./exported-tables.ts";

/** Each read is a short transaction of its own, so that a slow download holds no connection. */
export interface Source {
  organizationId: string;
  read: <T>(work: (tx: Transaction) => Promise<T>) => Promise<T>;
}

type Row = Record<string, unknown>;

const ROWS_AT_ONCE = 1000;
const FILES_AT_ONCE = 20;

/** JSON Lines, in pieces that need not end with a line. Nothing is read until it is asked for. */
export async function* exportLines(source: Source): AsyncGenerator<string> {
  yield line({ type: "export", version: 1, created_at: new Date() });
  for (const [name, table] of Object.entries(EXPORTED)) {
    for await (const rows of pagesOf(source, name, table)) {
      yield rows.map((row) => line({ type: table.type, ...row })).join("");
    }
  }
  const { key, where } = EXPORTED.runs;
  const columns = "id, report_hash, result_hash";
  const reported = {
    key,
    columns,
    where: `${where} AND coalesce(report_hash, result_hash) IS NOT NULL`,
  };
  for await (const runs of pagesOf(source, "runs", reported)) {
    for (const run of runs) yield* (run.kind === "score" ? reportLine : resultLine)(source, run);
  }
  yield line({ type: "end" });
}

const line = (value: object): string => `${JSON.stringify(value)}\n`;

async function* pagesOf(
  { organizationId, read }: Source,
  name: string,
  { key, columns, where = "true", atOnce = ROWS_AT_ONCE }: Omit<ExportedTable, "type">,
): AsyncGenerator<Row[]> {
  const { raw, sql, join, empty } = Prisma;
  const tenant = raw(name === "organizations" ? "id" : "organization_id");
  for (let after = empty; ;) {
    const page = await read(
      (tx) => tx.$queryRaw<{ row: Row }[]>`
        SELECT to_json(page) AS row FROM (
          SELECT ${raw(key)}, ${raw(columns)} FROM ${raw(name)}
          WHERE ${tenant} = ${organizationId}::uuid AND ${raw(where)} ${after}
          ORDER BY ${raw(key)} LIMIT ${atOnce}) page`,
    );
    yield page.map(({ row }) => row);
    const last = page[atOnce - 1]?.row;
    if (!last) return;
    after = sql`AND (${raw(key)}) > (${join(key.split(", ").map((column) => last[column]))})`;
  }
}

async function* resultLine({ organizationId, read }: Source, run: Row): AsyncGenerator<string> {
  const owner = { organizationId, repositoryId: String(run.repository_id) };
  const result = await read((tx) => readBlob(tx, owner, String(run.result_hash)));
  yield line({ type: "result", run_id: run.id, result });
}

/** A report can be over 100 MB, so it is put together a few files at a time. */
async function* reportLine({ organizationId, read }: Source, run: Row): AsyncGenerator<string> {
  const owner = { organizationId, repositoryId: String(run.repository_id) };
  const { files, head } = await read(async (tx) => {
    const manifest = await readBlob<Manifest>(tx, owner, String(run.report_hash));
    const testFiles = await readBlob(tx, owner, manifest.testsHash);
    return { files: manifest.files, head: { ...manifest.head, testFiles } };
  });
  const closing = "}}}\n";
  const whole = line({ type: "report", run_id: run.id, report: { ...head, files: {} } });
  yield whole.slice(0, -closing.length);
  for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
    const some = files.slice(start, start + FILES_AT_ONCE);
    const hashes = some.map(({ hash }) => hash);
    const contents = await read((tx) => readBlobs(tx, owner, hashes));
    const members = some.map(
      ({ path }, index) => `${JSON.stringify(path)}:${JSON.stringify(contents[index])}`,
    );
    yield (start > 0 ? "," : "") + members.join(",");
  }
  yield closing;
}
