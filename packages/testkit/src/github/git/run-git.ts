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

/** Synchronous, so that no request can see a change that is half made. */
export function git(gitDir: string, args: string[], input?: Uint8Array): string {
  const settings = ["-c", "gc.auto=0", "-c", "maintenance.auto=false"];
  return execFileSync("git", ["--git-dir", gitDir, ...settings, ...args], {
    env: gitEnvironment(),
    encoding: "utf8",
    stdio: "pipe",
    input,
  }).trimEnd();
}
