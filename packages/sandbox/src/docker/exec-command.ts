import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Container, Exec } from "dockerode";
import { KILLED, type Started } from "../process/command-runner.ts";
import type { Command } from "../sandbox.ts";
import { unlessEnded } from "./engine-errors.ts";

/**
 * Offers the command's processes first when memory runs out, and afterwards ends all that its user
 * still has. The shell's own errors, such as "Killed", are kept out of the command's.
 */
const SUPERVISE = `
exec 3>&2 2>/dev/null
echo 500 >/proc/self/oom_score_adj
(exec 2>&3 3>&-; cd -- "$0" && exec "$@")
code=$?
kill -s KILL -- -1
exit $code`;

/** `kill` must end the whole container, since the engine cannot end one command. */
export function execCommand(
  container: Container,
  { argv, cwd, env, input }: Command,
  { user, kill }: { user: string; kill: () => void },
): Started {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];

  async function run(): Promise<number> {
    const exec = await container.exec({
      Cmd: ["/bin/sh", "-c", SUPERVISE, cwd, ...argv],
      Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
      User: user,
      AttachStdin: input !== undefined,
      AttachStdout: true,
      AttachStderr: true,
    });
    const stream = await exec.start(input ? { hijack: true, stdin: true } : {});
    input?.pipe(stream);
    container.modem.demuxStream(stream, stdout, stderr);
    await finished(stream, { writable: false });
    await Promise.all([finished(stdout.end().resume()), finished(stderr.end().resume())]);
    return exitCodeOf(exec);
  }

  async function explain(error: unknown): Promise<number> {
    const state = await container.inspect().then(({ State }) => State, unlessEnded);
    if (state?.Running) throw error;
    return KILLED;
  }
  return { stdout, stderr, exited: run().catch(explain), kill };
}

async function exitCodeOf(exec: Exec): Promise<number> {
  for (;;) {
    const { Running, ExitCode } = await exec.inspect();
    if (!Running) return ExitCode ?? KILLED;
    await sleep(20);
  }
}
