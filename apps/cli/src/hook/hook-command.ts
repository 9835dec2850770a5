import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { badUsage, shortDigest } from "@proctor/core";
import { git } from "@proctor/score";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { type CommandContext, runCommand } from "../run-command.ts";

/** Its digest tells the hook as it was written from one that a person has added to. */
const STAMP = /# Written by proctor hook install, digest (\w+)\n$/;
const CHECK = "check --staged --gates policy";

const EXAMPLES = `
Examples:
  proctor hook install
  proctor hook remove

The hook runs none of your code. To commit what it refuses, on purpose: git commit --no-verify`;

export function addHookCommand(program: Command): void {
  const hook = program
    .command("hook")
    .description("Have git refuse a commit that weakens the tests.")
    .addHelpText("afterAll", EXAMPLES);
  const actions = [
    ["install", "Write a pre-commit hook that runs the policy gate on what is staged.", install],
    ["remove", "Remove that hook.", remove],
  ] as const;
  for (const [name, description, work] of actions) {
    hook
      .command(name)
      .description(description)
      .option("--json", "print the result as JSON")
      .action((flags: { json?: boolean }) => runCommand({ ...flags, readsConfig: false }, work));
  }
}

async function install({ root, print }: CommandContext): Promise<number> {
  const { path, isOthers } = await findHook(root);
  if (isOthers) {
    throw badUsage(
      `${path} is not a hook that Proctor wrote, or has been edited, so it stays.`,
      `Add this to it, or to that tool's settings: proctor ${CHECK}`,
    );
  }
  if (
    /^(global|system)\s/.test((await git(root, "config", "--show-scope", "core.hooksPath")) ?? "")
  ) {
    throw badUsage(
      `Git takes the hooks of all your repositories from ${dirname(path)}.`,
      `If you want it in all of them, add this to the hook there: proctor ${CHECK}`,
    );
  }
  const { CLI_PROGRAM } = await import("../job/proctor-files.ts");
  const { shellWord } = await import("@proctor/spec");
  // An editor's git may not have the shell's PATH, and an alias is on none.
  const proctor = [process.execPath, CLI_PROGRAM].map(shellWord);
  const script = [
    "#!/bin/sh",
    "# A first commit has nothing to weaken, and a merge brings in what was checked elsewhere.",
    "git rev-parse --quiet --verify HEAD >/dev/null || exit 0",
    "git rev-parse --quiet --verify MERGE_HEAD >/dev/null && exit 0",
    `[ -x ${proctor[0]} ] && [ -f ${proctor[1]} ] && exec ${proctor.join(" ")} ${CHECK}`,
    `exec proctor ${CHECK}`,
  ];
  mkdirSync(dirname(path), { recursive: true });
  const body = `${script.join("\n")}\n`;
  const stamp = `# Written by proctor hook install, digest ${shortDigest(body)}\n`;
  writeFileSync(path, body + stamp, { mode: 0o755 });
  print({ type: "finished", path }, () => `Wrote ${path}`);
  return EXIT.ok;
}

async function remove({ root, print }: CommandContext): Promise<number> {
  const { path, isOurs } = await findHook(root);
  if (isOurs) rmSync(path);
  print({ type: "finished", path, isRemoved: isOurs }, () =>
    isOurs ? `Removed ${path}` : "No hook here is as Proctor wrote it, so none was removed.",
  );
  return EXIT.ok;
}

async function findHook(
  root: string,
): Promise<{ path: string; isOurs: boolean; isOthers: boolean }> {
  const named = await git(root, "rev-parse", "--git-path", "hooks/pre-commit");
  if (!named) throw badUsage("This folder is in no git repository.", "Run it in one.");
  const path = resolve(root, named.trimEnd());
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const isOurs = STAMP.exec(text)?.[1] === shortDigest(text.replace(STAMP, ""));
  return { path, isOurs, isOthers: existsSync(path) && !isOurs };
}
