import { rm } from "node:fs/promises";
import { join } from "node:path";
import {
  CONFIG_FILE,
  type Change,
  type ChangedFile,
  type ProctorConfig,
  RunFailure,
  parseConfig,
} from "@proctor/core";
import { repositoryFiles } from "../prepare/repository-files.ts";
import { type Git, checkoutFailure } from "./git.ts";

const MAX_ANCESTORS = 200;
export const SOURCE = ["py", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"].map(
  (end) => `*.${end}`,
);
/** `--text`, since a change could call its own files binary in .gitattributes. */
const DIFF = ["diff", "--raw", "-z", "--patch", "--unified=0", "--text", "--find-renames"];
const HUNK = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/;

/** Reads what a checkout changed since it left `base`, and gives it the config that `base` has. */
export async function setAgainstBase(git: Git, folder: string, base: string): Promise<Change> {
  const mergeBase = await git.local(["merge-base", base, "HEAD"]);
  if (!mergeBase.ok) {
    throw checkoutFailure("The commit shares no history with its base.", "Rebase it on the base.");
  }
  const from = mergeBase.stdout.trim();
  const ancestors = await git.must([
    "rev-list",
    "--first-parent",
    `--max-count=${MAX_ANCESTORS}`,
    from,
  ]);
  const diff = await git.must([...DIFF, "--diff-filter=d", from, "HEAD", "--", ...SOURCE]);

  // Its own copy sets no rule, but a mistake in it would fail every run once it had merged.
  const isConfigChanged = !(await git.local(["diff", "--quiet", from, "HEAD", "--", CONFIG_FILE]))
    .ok;
  if (isConfigChanged) await readConfig(folder);
  await rm(join(folder, CONFIG_FILE), { recursive: true, force: true });
  const atBase = await git.local(["cat-file", "-e", `${base}:${CONFIG_FILE}`]);
  if (atBase.ok) await git.must(["checkout", base, "--", CONFIG_FILE]);
  const config = await readConfig(folder).catch((error: unknown) => {
    if (!(error instanceof RunFailure)) throw error;
    const message = `The base branch's ${CONFIG_FILE} cannot be read.`;
    const advice = "A change is judged by that copy, not its own. Correct it on the base branch.";
    throw new RunFailure({ ...error.failure, message, advice });
  });
  const blocks = config.pullRequests.block;
  return { ancestors: ancestors.split("\n"), files: changedFiles(diff), blocks, baseCommit: base };
}

async function readConfig(folder: string): Promise<ProctorConfig> {
  return parseConfig((await repositoryFiles(folder)).read(CONFIG_FILE) ?? "");
}

/**
 * Reads the output of `DIFF`: a list of the files, with their exact names, then their patches in
 * the same order. A file that changed its type, as from a link, has two patches.
 */
export function changedFiles(diff: string): ChangedFile[] {
  const listEnd = diff.indexOf("\0\0");
  const fields = diff.slice(0, Math.max(0, listEnd)).split("\0").values();
  const patches = `\n${diff.slice(listEnd + 2)}`.split("\ndiff --git ").slice(1).values();
  const files: ChangedFile[] = [];
  for (const entry of listEnd < 0 ? [] : fields) {
    const status = entry.split(" ").at(-1)?.[0];
    const renamedFrom = status === "R" ? fields.next().value : undefined;
    const path = fields.next().value ?? "";
    if (status === "T") patches.next();
    const lines = (patches.next().value ?? "").split("\n").flatMap(addedLines);
    files.push({ path, ...(renamedFrom ? { renamedFrom } : {}), lines });
  }
  return files;
}

function addedLines(line: string): [number, number][] {
  const [, first, count = "1"] = HUNK.exec(line) ?? [];
  return first && count !== "0" ? [[Number(first), Number(first) + Number(count) - 1]] : [];
}
