import { execFileSync } from "node:child_process";
import { devNull } from "node:os";

export const COMMITTER = { name: "Committer", email: "committer@example.com" };

/** Leaves out the caller's git settings, so that signing, hooks and templates never apply. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const inherited = { ...process.env };
  for (const name of Object.keys(inherited)) {
    if (name.startsWith("GIT_")) delete inherited[name];
  }
  return {
    ...inherited,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: COMMITTER.name,
    GIT_AUTHOR_EMAIL: COMMITTER.email,
    GIT_COMMITTER_NAME: COMMITTER.name,
    GIT_COMMITTER_EMAIL: COMMITTER.email,
  };
}

const READING = new Set(["cat-file", "for-each-ref", "ls-tree", "rev-list", "rev-parse", "show"]);

/** For each repository, what git has said since it last changed. Every change comes through here. */
const answers = new Map<string, Map<string, string>>();

/** Synchronous, so that no request can see a change that is half made. */
export function git(gitDir: string, args: string[], input?: Uint8Array): string {
  if (!READING.has(args[0] ?? "")) {
    answers.delete(gitDir);
    return runGit(gitDir, args, input);
  }
  const known = answers.get(gitDir) ?? new Map<string, string>();
  const question = JSON.stringify([args, input]);
  const answer = known.get(question) ?? runGit(gitDir, args, input);
  answers.set(gitDir, known.set(question, answer));
  return answer;
}

function runGit(gitDir: string, args: string[], input?: Uint8Array): string {
  const settings = ["-c", "gc.auto=0", "-c", "maintenance.auto=false"];
  return execFileSync("git", ["--git-dir", gitDir, ...settings, ...args], {
    env: gitEnvironment(),
    encoding: "utf8",
    stdio: "pipe",
    input,
  }).trimEnd();
}
