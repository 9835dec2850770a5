import { connect } from "node:net";
import { createInterface } from "node:readline";

// Bound now, since tests replace globals.
const { parse, stringify } = JSON;

export interface EngineChannel<In, Out> {
  send(message: Out): void;
  /** Undefined once the engine has hung up. */
  receive(): Promise<In | undefined>;
  close(): void;
}

export function connectToEngine<In, Out>(socketPath: string): Promise<EngineChannel<In, Out>> {
  const socket = connect(socketPath);
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const channel: EngineChannel<In, Out> = {
    send: (message) => void socket.write(`${stringify(message)}\n`),
    async receive() {
      const line = await lines.next();
      return line.done ? undefined : (parse(line.value) as In);
    },
    close: () => void socket.end(),
  };
  return new Promise((resolve, reject) => {
    socket.once("connect", () => resolve(channel)).once("error", reject);
  });
}
