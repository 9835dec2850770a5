import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { type Job, parseConfig } from "@proctor/core";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { wholeNumber } from "../flag-values.ts";
import { readConfig } from "@proctor/score/config";
import { runCommand } from "../run-command.ts";

/** How Proctor runs itself in a sandbox. It prints progress and any failure as JSON lines. */
export function addJobCommand(program: Command): void {
  program
    .command("job <name> <input> <output>", { hidden: true })
    .option("--workers <n>", "processes to use at once", wholeNumber(256), availableParallelism())
    .action((name: string, input: string, output: string, { workers }: { workers: number }) =>
      runCommand({ json: true, readsConfig: false }, async (context) => {
        const isNamed = (each: Job): boolean => each.name === name;
        const ofSpec = (await import("@proctor/spec")).jobs.find(isNamed);
        const job = ofSpec ?? (await import("@proctor/check")).checkJobs.find(isNamed);
        if (!job) throw new Error(`There is no job named ${name}.`);
        const given = job.input.parse(JSON.parse(readFileSync(input, "utf8")));
        // A check's job brings its own config, since the change may have broken the one here.
        const config = ofSpec ? readConfig(context.root) : parseConfig("");
        const result = await job.run(given, { ...context, config, workers });
        writeFileSync(output, JSON.stringify(result));
        return EXIT.ok;
      }),
    );
}
