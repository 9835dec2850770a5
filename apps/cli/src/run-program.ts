import { CommanderError } from "commander";
import { EXIT } from "./exit-codes.ts";
import { program } from "./program.ts";

// A reader such as `head` may leave early. The run still has processes to end and a report to write.
process.stdout.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badUsage;
}
