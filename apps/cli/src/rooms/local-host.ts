import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { CONFIG_FILE, type RoomsConfig, RunFailure } from "@proctor/core";
import type { RoomHost } from "@proctor/rooms";
import type { SandboxDriver } from "@proctor/sandbox";
import { chooseLocalDriver, removeFolder } from "@proctor/sandbox/local";
import { findProject, lendProject } from "../job/lend-project.ts";
import { SANDBOX_PATH, cliFilesAt } from "../job/proctor-files.ts";
import { findRuntimes } from "../job/runtimes.ts";

const CLI = "/opt/proctor";

/** There is no way round it: a room that can read the repository shows nothing. */
export async function requireSandbox(searchPath = SANDBOX_PATH): Promise<SandboxDriver> {
  const choice = await chooseLocalDriver({ allowUnsandboxed: false, searchPath });
  if (choice.status !== "unavailable") return choice.driver;
  throw new RunFailure({
    kind: "sandbox-unavailable",
    message: "Rooms run only in a sandbox, and there is none.",
    details: [choice.reason],
    advice:
      "Install bubblewrap, on Linux or WSL, or run them on the service. PROCTOR_ALLOW_UNSANDBOXED does not apply to rooms.",
  });
}

/** Opens rooms' sandboxes under bubblewrap. Those that get the product get one copy of it. */
export async function localHost(
  driver: SandboxDriver,
  given: string,
  config: RoomsConfig,
): Promise<RoomHost & AsyncDisposable> {
  const root = realpathSync(given);
  const tree = await findProject(root);
  const runtimes = await findRuntimes(tree);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "proctor-rooms-")));
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => removeFolder(folder));
  const project = await lendProject(root, [config.scenarios, CONFIG_FILE], join(folder, "project"));
  const opened = cleanup.move();
  return {
    folder,
    async drive({ product, mounts, input, onOutput, ...options }) {
      const lent = project.map((mount) => ({
        ...mount,
        writable: product === "write" && mount.writable === true,
      }));
      const sandbox = await driver.open({
        ...options,
        mounts: [
          ...cliFilesAt(CLI),
          ...runtimes.mounts,
          ...(product === "none" ? [] : lent),
          ...mounts,
        ],
        hidden: [tree.top, folder],
        network: "none",
      });
      const env = { ...runtimes.env, LANG: "C.UTF-8", DO_NOT_TRACK: "1" };
      const own = [join(root, ".venv/bin"), join(root, "node_modules/.bin")];
      return sandbox
        .run({
          argv: [process.execPath, join(CLI, "dist/room-driver.js")],
          cwd: "/",
          env:
            product === "none"
              ? env
              : { ...env, PRODUCT: root, PATH: [...own, runtimes.env.PATH].join(delimiter) },
          input,
          onOutput,
        })
        .finally(() => sandbox.close());
    },
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
