import { rmSync } from "node:fs";
import { type Socket, createServer } from "node:net";
import { createInterface } from "node:readline";
import type { Command } from "../runner.ts";
import { Mailbox } from "./mailbox.ts";
import { startProcessGroup } from "./process-group.ts";

/** One connection from injected code, carrying JSON lines both ways. */
export interface Channel {
  send(message: object): void;
  /** The other end is Proctor's own code, so the caller knows what type to expect. */
  receive<T extends object>(waitMs: number): Promise<T | "closed" | "deadline">;
  close(): void;
}

/** A process group whose members connect back to a socket. */
export interface ConnectedProcess {
  accept(waitMs: number): Promise<Channel | "closed" | "deadline">;
  output(): string;
  signal(name: NodeJS.Signals): void;
  end(): Promise<void>;
}

export function startConnectedProcess(command: Command, socketPath: string): ConnectedProcess {
  const arrivals = new Mailbox<Channel>();
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
    arrivals.put(openChannel(socket));
  });
  rmSync(socketPath, { force: true });
  server.listen(socketPath);
  const group = startProcessGroup(command);
  const end = async (): Promise<void> => {
    await group.end();
    arrivals.close();
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  void group.exited.then(end);
  return {
    accept: (waitMs) => arrivals.take(waitMs),
    output: () => group.output(),
    signal: (name) => group.signal(name),
    end,
  };
}

function openChannel(socket: Socket): Channel {
  const lines = new Mailbox<{ text: string }>();
  const reader = createInterface({ input: socket, crlfDelay: Infinity });
  reader.on("line", (text) => lines.put({ text }));
  reader.on("error", () => lines.close());
  socket.on("error", () => lines.close());
  socket.on("close", () => lines.close());
  return {
    send: (message) => void socket.write(`${JSON.stringify(message)}\n`),
    close: () => void socket.destroy(),
    async receive<T extends object>(waitMs: number) {
      const line = await lines.take(waitMs);
      if (typeof line === "string") return line;
      try {
        return JSON.parse(line.text) as T;
      } catch {
        // The writer died in the middle of a line.
        return "closed";
      }
    },
  };
}
