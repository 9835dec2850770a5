import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { codeOf } from "../../bootstrap/install-lock.mjs";
import { SetUpError } from "../../bootstrap/messages.mjs";

export const LOOPBACK = "127.0.0.1";

export function freePort(): Promise<number> {
  return bindOnce(0, LOOPBACK);
}

/** A browser may take `localhost` to either loopback address, so both have to be free. */
export async function requireFreePort(port: number): Promise<void> {
  for (const host of [LOOPBACK, "::1"]) {
    const code = await bindOnce(port, host).then(() => undefined, codeOf);
    const advice = "Set PORT to another, as in: PORT=3100 npm start";
    if (code === "EADDRINUSE") throw new SetUpError(`Port ${port} is in use. ${advice}`);
    if (code === "EACCES") throw new SetUpError(`This user may not use port ${port}. ${advice}`);
  }
}

export async function acceptsConnections(port: number, host = LOOPBACK): Promise<boolean> {
  const socket = connect({ port, host });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(5000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

async function bindOnce(port: number, host: string): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, "listening");
  const address = server.address() as AddressInfo;
  await once(server.close(), "close");
  return address.port;
}
