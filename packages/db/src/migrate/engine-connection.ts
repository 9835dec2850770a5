import { PrismaPg } from "@prisma/adapter-pg";
import { ColumnTypeEnum, type SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import pg from "pg";

const CHAR = 18;
const TEXT = 25;
const NAME_ARRAY = 1003;
const TEXT_ARRAY = 1009;

/** Catalogue types that Prisma's adapter refuses, and the types to read them as. */
const READ_AS = new Map([
  [CHAR, TEXT],
  [NAME_ARRAY, TEXT_ARRAY],
]);
const readAs = (type: number): number => READ_AS.get(type) ?? type;

/**
 * One session, for the schema engine. Prisma's adapter is made for the query client: it cannot read
 * the catalogue's types, and it splits scripts at every semicolon, those inside functions too.
 */
export async function connectForEngine(
  url: string,
  onScriptError: (error: unknown) => void,
): Promise<SqlDriverAdapter> {
  // The pool is only what the adapter accepts. Everything goes through the one session, so that
  // locks and transactions last from call to call.
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 10_000 });
  const session = await pool.connect();
  // A lost connection also fails the next query, which is where it is reported.
  session.on("error", () => {});

  // The engine awaits each query before the next, so these describe the one that it is reading.
  let lastColumnTypes: number[] = [];
  Object.assign(pool, {
    async query(config: pg.QueryArrayConfig & { types: pg.CustomTypesConfig }) {
      const getTypeParser = (type: number) => config.types.getTypeParser(readAs(type), "text");
      const result = await session.query({ ...config, types: { getTypeParser } });
      lastColumnTypes = result.fields.map((field) => field.dataTypeID);
      for (const field of result.fields) field.dataTypeID = readAs(field.dataTypeID);
      return result;
    },
  });

  const adapter = await new PrismaPg(pool).connect();
  let ended: Promise<void> | undefined;
  return {
    provider: adapter.provider,
    adapterName: adapter.adapterName,
    getConnectionInfo: () => adapter.getConnectionInfo(),
    startTransaction: (isolation) => adapter.startTransaction(isolation),
    executeRaw: (query) => adapter.executeRaw(query),
    async queryRaw(query) {
      const result = await adapter.queryRaw(query);
      const columnTypes = result.columnTypes.map((type, column) =>
        lastColumnTypes[column] === CHAR ? ColumnTypeEnum.Character : type,
      );
      return { ...result, columnTypes };
    },
    async executeScript(script) {
      try {
        await session.query(script);
      } catch (error) {
        onScriptError(error);
        throw error;
      }
    },
    dispose() {
      if (!ended) session.release();
      return (ended ??= pool.end());
    },
  };
}
