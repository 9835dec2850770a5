import type { Service } from "./service.ts";

const SOCKET = "redis.sock";
const SESSION_COMMAND = /\*2\r\n\$[56]\r\n(?:hello|select)\r\n\$\d+\r\n\d+\r\n/gi;

export const redis: Service = {
  name: "redis",
  title: "Redis",
  programs: ["redis-server", "valkey-server"],
  folders: () => [],
  socketName: SOCKET,
  discardSignal: "SIGKILL",
  // With a save point, however distant, it saves when it is stopped.
  serveArguments: ({ data, sockets }) =>
    [
      ["--port", "0", "--unixsocket", `${sockets}/${SOCKET}`],
      ["--dir", data, "--save", "86400", "1"],
    ].flat(),
  variables: (port) => ({
    REDIS_URL: `redis://127.0.0.1:${port}`,
    REDIS_HOST: "127.0.0.1",
    REDIS_PORT: String(port),
  }),
  greetingIn: (packet) => packet.match(SESSION_COMMAND)?.join("") ?? "",
  greeted: { send: "ECHO rejoined\r\n", answer: "rejoined\r\n" },
};
