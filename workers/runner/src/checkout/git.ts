import { RunFailure } from "@proctor/core";
import { type Limits, hostRunner } from "@proctor/sandbox";
import { failIfLimitReached } from "../execute/limits.ts";
import { logTail } from "../execute/log-tail.ts";
import { localEnvironment, remoteEnvironment } from "./git-environment.ts";

export interface GitResult {
  ok: boolean;
  stdout: string;
  /** Stderr, without any password that a URL carried. */
  log: string;
}

export interface Git extends AsyncDisposable {
  /** Talks to the source, with the user's credentials and network settings. */
  remote(args: string[]): Promise<GitResult>;
  /** Works on the checkout, with none of the user's settings and so none of their filters. */
  local(args: string[], env?: Record<string, string>): Promise<GitResult>;
  /** As `local`, for a command that has to succeed. Returns its output. */
  must(args: string[], env?: Record<string, string>): Promise<string>;
}

const NOTHING_ELSE_RUNS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.logAllRefUpdates=false",
  "gc.auto=0",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

/** `credentials` are variables for the commands that talk to the source. */
export function openGit(
  folder: string,
  options: { limits: Limits; signal: AbortSignal },
  credentials: Record<string, string> = {},
): Git {
  const host = hostRunner(options);

  async function run(args: string[], env: Record<string, string>): Promise<GitResult> {
    let stdout = "";
    const stderr = logTail();
    const result = await host.run({
      argv: ["git", ...NOTHING_ELSE_RUNS, ...args],
      cwd: folder,
      env,
      onOutput: (text, stream) => (stream === "stdout" ? (stdout += text) : stderr.add(text)),
    });
    const log = withoutCredentials(stderr.text());
    failIfLimitReached(result, {
      activity: "Fetching the repository",
      limits: options.limits,
      advice: "Clone it yourself, and add the clone by its path.",
      log,
    });
    return { ok: result.exitCode === 0, stdout, log };
  }

  const local: Git["local"] = (args, env) =>
    run(args, { ...localEnvironment(process.env), ...env });
  return {
    remote: (args) => run(args, { ...remoteEnvironment(process.env), ...credentials }),
    local,
    async must(args, env) {
      const { ok, stdout, log } = await local(args, env);
      if (ok) return stdout.trim();
      const advice = "The log has git's reason. Mend that and run it again.";
      throw checkoutFailure("Git could not check out the commit.", advice, log);
    },
    [Symbol.asyncDispose]: () => host.close(),
  };
}

/** The source gave an error, which may pass. */
export class FetchFailure extends RunFailure {}

export function checkoutFailure(message: string, advice: string, log?: string): RunFailure {
  return new RunFailure({
    kind: "checkout-failed",
    message: withoutCredentials(message),
    advice,
    ...(log ? { log } : {}),
  });
}

export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, "$1");
}
