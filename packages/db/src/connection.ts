import { PrismaPg } from "@prisma/adapter-pg";
import { Prisma, PrismaClient } from "./generated/client.ts";
import { storable } from "./storable.ts";

// A bundler may load this module once for each route; the pool must still be one.
const shared = globalThis as { proctorDatabase?: Client | undefined };

type Client = ReturnType<typeof connect>;

export type Transaction = Parameters<Parameters<Client["$transaction"]>[0]>[0];

/** Postgres ends a transaction that is silent for this long, so a frozen process keeps no lock. */
export const LONGEST_SILENCE_MS = 30_000;

export function databaseUrl(): string {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set.");
  return url;
}

function connect() {
  const connectionString = databaseUrl();
  return new PrismaClient({
    adapter: new PrismaPg({ connectionString, connectionTimeoutMillis: 10_000 }),
    transactionOptions: { maxWait: 15_000, timeout: 120_000 },
  }).$extends({
    query: {
      $allOperations: ({ args, query }) =>
        query(
          args instanceof Prisma.Sql
            ? new Prisma.Sql(args.strings, storable(args.values))
            : storable(args),
        ),
    },
  });
}

/** Connects as the owner, on first use. It never leaves this package: see `withTenant`. */
export function database(): Client {
  return (shared.proctorDatabase ??= connect());
}

export async function closeDatabase(): Promise<void> {
  const client = shared.proctorDatabase;
  shared.proctorDatabase = undefined;
  await client?.$disconnect();
}
