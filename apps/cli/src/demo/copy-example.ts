import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { badUsage } from "@proctor/core";
import { git } from "@proctor/score";
import { PROCTOR_ROOT } from "../job/proctor-files.ts";
import { EXAMPLES, type ExampleName } from "./examples.ts";

const MADE = ["node_modules", ".venv", "__pycache__", ".pytest_cache", ".proctor"];

/** As a repository with one commit, so that `check` has something to compare with. */
export async function copyExample(name: ExampleName, folder: string): Promise<void> {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw badUsage(`${folder} is in use.`, "Name a new or empty folder.");
  }
  const source = join(PROCTOR_ROOT, "examples", EXAMPLES[name].folder);
  cpSync(source, folder, { recursive: true, filter: (path) => !MADE.includes(basename(path)) });
  writeFileSync(join(folder, ".gitignore"), `${MADE.join("\n")}\n`);
  await git(folder, "init", "--quiet", "--initial-branch=main");
  await commitAll(folder, "Start from Proctor's example");
}

export async function commitAll(folder: string, message: string): Promise<void> {
  const settings = [
    "user.name=Proctor",
    "user.email=proctor@localhost",
    "core.hooksPath=/dev/null",
  ];
  await git(folder, "add", "--all");
  await git(
    folder,
    ...settings.flatMap((each) => ["-c", each]),
    "commit",
    "--no-gpg-sign",
    "--message",
    message,
  );
}
