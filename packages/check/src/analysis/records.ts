import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  ANALYSIS_FORMAT,
  type Analysis,
  type RunFailure,
  analysisSchema,
  badUsage,
} from "@proctor/core";
import { ignoreOwnFolder } from "@proctor/score";
import { readSaved } from "./saved-text.ts";

/** From the repository's root. */
export const ANALYSIS_FOLDER = ".proctor/analyses";
const KEPT_RECORDS = 50;
const RECORD_NAME = /^\d{8}T\d{9}Z-[\w-]+\.json$/;
const HOW_TO_GET_ONE = "Write one with: proctor analyze --output FILE";

/** Gives the record's path from the root. A kill leaves a whole record or none. */
export async function storeAnalysis(root: string, analysis: Analysis): Promise<string> {
  const { createdAt, commit, isDirty } = analysis;
  const time = new Date(createdAt).toISOString().replace(/[-:.]/g, "");
  const path = `${ANALYSIS_FOLDER}/${time}-${commit ?? "none"}${isDirty ? "-dirty" : ""}.json`;
  await mkdir(join(root, ANALYSIS_FOLDER), { recursive: true });
  ignoreOwnFolder(root);
  const draft = join(root, `${path}.${process.pid}`);
  await writeFile(draft, JSON.stringify(analysis));
  await rename(draft, join(root, path));
  for (const name of (await newestFirst(root)).slice(KEPT_RECORDS)) {
    await rm(join(root, ANALYSIS_FOLDER, name), { force: true });
  }
  return path;
}

/** The newest record of exactly this commit. One of a dirty tree, or a damaged one, is passed over. */
export async function latestAnalysis(
  root: string,
  commit: string,
): Promise<{ analysis: Analysis; path: string } | undefined> {
  for (const name of await newestFirst(root)) {
    if (!name.endsWith(`-${commit}.json`)) continue;
    const path = `${ANALYSIS_FOLDER}/${name}`;
    const analysis = await readAnalysis(join(root, path)).catch(() => undefined);
    if (analysis?.commit === commit && !analysis.isDirty) return { analysis, path };
  }
  return undefined;
}

export async function readAnalysis(path: string): Promise<Analysis> {
  return parseAnalysis(await readSaved(path, HOW_TO_GET_ONE), path);
}

/** `name` says in an error where the text came from. */
export function parseAnalysis(text: string, name: string): Analysis {
  const refuse = (why: string, advice = HOW_TO_GET_ONE): RunFailure =>
    badUsage(`${name} ${why}.`, advice);
  const ofReport = `Turn it into one with: proctor analyze ${name} --output FILE`;
  if (text.trimStart().startsWith("<")) throw refuse("is XML, not an analysis", ofReport);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw refuse(text.trim() === "" ? "is empty" : "is not JSON, or was cut short");
  }
  const fields: Record<string, unknown> = { ...(typeof data === "object" ? data : {}) };
  if ("suites" in fields || "testResults" in fields) {
    throw refuse("is a test runner's report, not an analysis", ofReport);
  }
  if (typeof fields.format === "number" && fields.format > ANALYSIS_FORMAT) {
    throw refuse(
      "was written by a newer Proctor",
      "Update Proctor, or analyze again with this one.",
    );
  }
  const parsed = analysisSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw refuse(`is not an analysis (${issue?.path.join(".") || "its top"}: ${issue?.message})`);
}

async function newestFirst(root: string): Promise<string[]> {
  const names = await readdir(join(root, ANALYSIS_FOLDER)).catch(() => []);
  return names
    .filter((name) => RECORD_NAME.test(name))
    .sort()
    .reverse();
}
