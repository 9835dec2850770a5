import { deployMigrations } from "./deploy-migrations.ts";
import { describeFailure } from "./describe-failure.ts";
import { PRISMA_FOLDER, writeMigration } from "./migration-files.ts";
import { unmigratedChanges } from "./unmigrated-changes.ts";
import { waitForMigrations } from "./wait-for-migrations.ts";

const USAGE = "Usage: DATABASE_URL=... migrate deploy | wait | check | new NAME_IN_LOWER_CASE";

async function migrate(url: string | undefined, [command, name = ""]: string[]): Promise<string> {
  if (url && command === "deploy") {
    const applied = await deployMigrations(url);
    return applied.length > 0 ? `Applied ${applied.join(", ")}.` : "The database is up to date.";
  }
  if (url && command === "wait") {
    await waitForMigrations(url);
    return "The database is up to date.";
  }
  if (url && command === "check") {
    const changes = await unmigratedChanges(url);
    if (changes !== null) throw new Error(`The schema has changes with no migration:\n${changes}`);
    return "The schema and the migrations agree.";
  }
  if (url && command === "new" && /^[a-z0-9_]+$/.test(name)) {
    // An empty script is for what the schema cannot say: a policy, a function or a data change.
    return `Wrote ${writeMigration(PRISMA_FOLDER, name, (await unmigratedChanges(url)) ?? "")}`;
  }
  throw new Error(USAGE);
}

try {
  console.log(await migrate(process.env.DATABASE_URL, process.argv.slice(2)));
} catch (error) {
  console.error(`Cannot migrate the database. ${describeFailure(error)}`);
  process.exitCode = 1;
}
// The engine leaves its lock's ten-second timer running, which would hold up every first start.
process.exit();
