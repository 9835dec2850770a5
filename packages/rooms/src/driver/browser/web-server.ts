import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Launch, cut } from "../protocol.ts";
import { startProcess } from "../start-process.ts";

const MOST_STARTING_SECONDS = 60;

export interface WebServer {
  /** Why it does not serve, if it does not. */
  trouble(): string | undefined;
}

export async function startWebServer(launch: Launch, port: number): Promise<WebServer> {
  const { exited, output } = startProcess({ ...launch, env: { ...launch.env, PORT: `${port}` } });
  let ending: string | undefined;
  // With 0, it may have left a server running behind it.
  void exited.then((code) => (ending = code === 0 ? ending : `exited with code ${code}`));
  const deadline = performance.now() + MOST_STARTING_SECONDS * 1000;
  while (!ending && !(await isListening(port))) {
    if (performance.now() > deadline)
      ending = `did not listen on port ${port} within ${MOST_STARTING_SECONDS} seconds`;
    await sleep(50);
  }
  return { trouble: () => ending && `Its server ${ending}.\n${cut(output(), 2000)}`.trim() };
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect({ host: "localhost", port });
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
