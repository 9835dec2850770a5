import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { badUsage } from "@proctor/core";
import { isWithin } from "@proctor/runners";

/** A path as a user typed it, from the root. It starts with `..` where it is outside, and need not exist. */
export function givenPath(root: string, typed: string): string {
  return relative(realpathSync(root), realPath(resolve(root, typed.replaceAll("\\", "/")))) || ".";
}

export function givenPathInside(root: string, typed: string): string {
  const path = givenPath(root, typed);
  if (!isWithin(path, "..")) return path;
  throw badUsage(
    `${typed} is outside this folder.`,
    "Run Proctor where you run your tests, and give paths from there.",
  );
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}
