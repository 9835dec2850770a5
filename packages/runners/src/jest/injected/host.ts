/** Jest's own process, which takes requests from the engine where it would run the test files. */
import { join } from "node:path";
import { connectToEngine } from "../../javascript/injected/engine-channel.ts";
import { Switchboard } from "../../javascript/injected/switchboard.ts";
import type { RunMessage } from "../../protocol.ts";
import type { CheckAnswer, HostHello, HostRequest } from "../messages.ts";
import { Catalog } from "./catalog.ts";
import { settings, version } from "./project-jest.ts";
import { reuseScripts } from "./reuse-scripts.ts";
import { Session } from "./session.ts";
import { takeOverScheduler } from "./take-over-scheduler.ts";

process.env.NODE_ENV ??= "test";

const board = new Switchboard(join(settings.scratch, "switchboard"));
Object.defineProperty(globalThis, "__proctor__", { value: board });
board.begin(undefined, undefined, true);

await takeOverScheduler(async (files, globalConfig) => {
  process.env.JEST_WORKER_ID = "1";
  reuseScripts();
  const catalog = new Catalog(files, globalConfig, board);
  const engine = await connectToEngine<HostRequest, HostHello | RunMessage | CheckAnswer>(
    settings.socket,
  );
  const session = new Session(catalog, board, (message) => engine.send(message));
  engine.send({ version, groups: catalog.groups });
  for (;;) {
    const request = await engine.receive();
    if (request?.type === "run") await session.run(request);
    else if (request?.type === "check") engine.send(await session.check(request));
    else break;
  }
  await session.unload();
});
// The global teardown is over, and whatever the tests left running is not waited for.
process.exit(0);
