import { open, rename, rm } from "node:fs/promises";
import { describeFailure } from "../migrate/describe-failure.ts";
import { backUp } from "./back-up.ts";
import { restore } from "./restore.ts";

const USAGE = "Usage: DATABASE_URL=... backup [FILE] | restore [FILE]. With no file, use a pipe.";
const KEY =
  "The App's keys, people's tokens and test variables in it open only with the same PROCTOR_ENCRYPTION_KEY";

async function run(url: string | undefined, [command, file, extra]: string[]): Promise<string> {
  const isPiped = !(command === "backup" ? process.stdout : process.stdin).isTTY;
  if (!url || extra || !(file || isPiped)) throw new Error(USAGE);
  if (command === "backup") {
    const rows = await (file ? backUpTo(url, file) : backUp(url, process.stdout));
    return `Backed up ${rows} rows. ${KEY}: keep that too, in another place.`;
  }
  if (command !== "restore") throw new Error(USAGE);
  const input = file ? (await open(file)).createReadStream() : process.stdin;
  return `Restored ${await restore(url, input)} rows. ${KEY}.`;
}

/** A backup that fails leaves an earlier one of the same name as it was. */
async function backUpTo(url: string, file: string): Promise<number> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    const handle = await open(partial, "w", 0o600);
    const rows = await backUp(url, handle.createWriteStream({ flush: true }));
    await rename(partial, file);
    return rows;
  } finally {
    await rm(partial, { force: true });
  }
}

try {
  console.error(await run(process.env.DATABASE_URL?.trim(), process.argv.slice(2)));
} catch (error) {
  console.error(describeFailure(error));
  process.exitCode = 1;
}
// Migrating leaves a ten-second timer running.
process.exit();
