import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { proxyServer, proxyVariables } from "../proxy/proxy-server.ts";
import type { SandboxDriver } from "../sandbox.ts";

/** A local sandbox has the machine's network, so it needs a proxy only to be signed in. */
export function withSignIns(driver: SandboxDriver): SandboxDriver {
  return {
    async open(options) {
      const sandbox = await driver.open(options);
      if (!options.signIns || options.network !== "host") return sandbox;
      const proxy = proxyServer(() => true, options.signIns);
      await once(proxy.server.listen(0, "127.0.0.1"), "listening");
      const variables = proxyVariables((proxy.server.address() as AddressInfo).port);
      let closing: Promise<void> | undefined;
      return {
        ...sandbox,
        run: (command) => sandbox.run({ ...command, env: { ...command.env, ...variables } }),
        denials: async () => ({ ...(await sandbox.denials()), ...proxy.denials() }),
        close: () => (closing ??= sandbox.close().finally(() => proxy.close())),
      };
    },
  };
}
