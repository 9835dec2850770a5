import { isUtf8 } from "node:buffer";
import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type RunFailure, badUsage } from "@proctor/core";
import { isTestFile } from "@proctor/score";
import { readWithin } from "../tasks/project-files.ts";

const MAX_BYTES = 1_000_000;

/** `before` is null for a new file, and `after` for one to remove. */
export interface ProjectEdit {
  path: string;
  before: string | null;
  after: string | null;
}

export function leavesProject(root: string, path: string): boolean {
  let place = root;
  return path.split("/").some((name) => {
    place = join(place, name);
    return name === ".." || lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  });
}

/** Undefined unless it is a plain file of UTF-8 text, of a size to edit, that no link leads to. Its BOM stays. */
export function readProjectFile(root: string, path: string): string | undefined {
  const bytes = readWithin(root, path, MAX_BYTES);
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}

export function writeProjectFile(root: string, path: string, text: string): void {
  if (leavesProject(root, path)) throw cannotWrite(path, "a link or `..` leads to it");
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** Changes the user's test files: all of them, or none if any is no longer as it was. */
export function applyEdits(root: string, edits: readonly ProjectEdit[]): void {
  for (const { path, before } of edits) {
    if (leavesProject(root, path)) throw cannotWrite(path, "a link or `..` leads to it");
    if (!isTestFile(path)) throw cannotWrite(path, "it is not named as a test file is");
    const isAsItWas =
      before === null
        ? !lstatSync(join(root, path), { throwIfNoEntry: false })
        : readProjectFile(root, path) === before;
    if (!isAsItWas) throw cannotWrite(path, "it changed while the tests ran");
  }
  for (const { path, after } of edits) {
    if (after === null) rmSync(join(root, path));
    else writeProjectFile(root, path, after);
  }
}

function cannotWrite(path: string, reason: string): RunFailure {
  return badUsage(
    `${path} cannot be written, since ${reason}.`,
    "No file was changed. See to that, and run the command again.",
  );
}
