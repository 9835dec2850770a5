import { reportError } from "../../bootstrap/messages.mjs";
import { STOP_SIGNALS } from "../../bootstrap/run-attached.mjs";
import { Supervisor } from "./supervisor.ts";

const STOP_REQUESTED = Symbol("stop requested");

/** Runs a command's body, then stops all that it started and exits, however the body ended. */
export async function launch(
  body: (supervisor: Supervisor) => Promise<number>,
  { codeWhenStopped = 130 } = {},
): Promise<never> {
  const supervisor = new Supervisor();
  const stop = (): void => supervisor.abort(STOP_REQUESTED);
  for (const event of [...STOP_SIGNALS, "disconnect"]) process.on(event, stop);
  for (const stream of [process.stdout, process.stderr]) stream.on("error", stop);

  const code = await body(supervisor).catch((error: unknown) => {
    if (error === STOP_REQUESTED) return codeWhenStopped;
    reportError(error);
    return 1;
  });
  await supervisor.close();
  process.exit(code);
}
