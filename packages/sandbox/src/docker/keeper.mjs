// A container's one lasting process. It ends the container once the worker has gone or the time is
// up, and joins a port on the container's loopback to the proxy's socket, where there is one.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const [seconds, port, socket] = process.argv.slice(2);
process.stdin.on("close", () => process.exit()).resume();
setTimeout(() => process.exit(), Number(seconds) * 1000);
if (socket) {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    pipeline(client, connect(socket), client, () => {}),
  );
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
}
console.log("ready");
