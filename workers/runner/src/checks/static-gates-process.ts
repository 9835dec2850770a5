// The child process of `staticGatesApart`. It reads its request from a file, and writes its answer there.
import { readFileSync, writeFileSync } from "node:fs";
import { baseConfig, changeOfEdits, runStaticGates, withChange } from "@proctor/check/static";
import { RunFailure, gateName } from "@proctor/core";
import type { StaticAnswer, StaticRequest } from "./static-gates-apart.ts";

const [, , file = ""] = process.argv;
const { edits, ...source } = JSON.parse(readFileSync(file, "utf8")) as StaticRequest;
const answer: StaticAnswer = await withChange(source, async (committed) => {
  const change = edits ? changeOfEdits(committed, edits) : committed;
  return runStaticGates(change, await baseConfig(change), gateName.options);
}).catch((error: unknown) => {
  if (error instanceof RunFailure) return { failure: error.failure };
  throw error;
});
writeFileSync(file, JSON.stringify(answer));
