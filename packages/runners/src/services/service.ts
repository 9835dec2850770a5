import type { ServiceName } from "@proctor/core";

export interface ServiceSettings {
  port?: number | undefined;
  user?: string | undefined;
  database?: string | undefined;
}

/** Where one server keeps its data, and the folder that holds its socket. */
export interface Place {
  data: string;
  sockets: string;
}

/** A kind of server that tests can ask for. It prints "ready to accept connections". */
export interface Service {
  name: ServiceName;
  title: string;
  /** Any one of these is the server. */
  programs: string[];
  /** Where its packages put them, off PATH. */
  folders(): string[];
  socketName: string;
  /** Ends it at once, and leaves nothing behind. SIGINT has it save first. */
  discardSignal: NodeJS.Signals;
  /** A shell script that fills an empty data folder, `$0`. `$1` is the server. */
  create?(settings: ServiceSettings): string;
  serveArguments(place: Place): string[];
  variables(port: number, settings: ServiceSettings): Record<string, string>;
  /** The part of one of a client's first packets that sets up its session. Bytes are Latin-1. */
  greetingIn(packet: string): string;
  /** What to send after a greeting, and how the server's answer to all that ends. */
  greeted: { send: string; answer: string };
}
