import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { type FailureGroup, isProposable } from "@proctor/core";
import type { Snapshot } from "../change/change.ts";
import { isTestCode } from "../policy/code/test-support.ts";
import { foldersAbove } from "../policy/settings/runners/read-suites.ts";

const MOST_FILES = 12;
const MOST_BYTES = 150_000;

/**
 * All that the agent sees and may edit, as it was saved: the failing tests' files, the helpers that
 * their errors passed through, and pytest's conftest files above them.
 */
export async function healerFiles(
  { tests }: FailureGroup,
  code: Snapshot,
): Promise<Map<string, string>> {
  const own = tests.flatMap(({ file, through = [] }) => [...through, file]);
  const conftests = [...foldersAbove(own.filter((path) => path.endsWith(".py")))].map((folder) =>
    posix.join(folder, "conftest.py"),
  );
  const files = new Map<string, string>();
  let room = MOST_BYTES;
  for (const path of new Set([...own, ...conftests])) {
    const bytes = await code.bytes(path);
    if (!bytes || bytes.length > room || !isUtf8(bytes) || files.size === MOST_FILES) continue;
    if (!isProposable(path) || !(await isTestCode(code, path))) continue;
    files.set(path, bytes.toString());
    room -= bytes.length;
  }
  return files;
}
