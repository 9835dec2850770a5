import { mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { CONFIG_FILE, type RoomsConfig, RunFailure } from "@proctor/core";
import { type RoomHost, hiddenPaths } from "@proctor/rooms";
import type { SandboxDriver } from "@proctor/sandbox";
import { chooseLocalDriver, removeFolder } from "@proctor/sandbox/local";
import type { Tree } from "@proctor/score";
import { holds, readOnly } from "../job/host-paths.ts";
import { findProject, lendProject } from "../job/lend-project.ts";
import { SANDBOX_PATH, TOOLCHAIN, cliFiles } from "../job/proctor-files.ts";
import { type Runtimes, findRuntimes } from "../job/runtimes.ts";
import { FOLDER_PREFIX } from "./records/recover-run.ts";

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
  const folder = realpathSync(mkdtempSync(join(tmpdir(), FOLDER_PREFIX)));

  const hidden = [config.scenarios, CONFIG_FILE, ...secretsIn(tree)];
  const project = await lendProject(root, hidden, join(folder, "project")).catch(
    async (error: unknown) => {
      await removeFolder(folder);
      throw error;
    },
  );
  const PATH = [join(root, ".venv/bin"), join(root, "node_modules/.bin"), runtimes.env.PATH].join(
    delimiter,
  );
  const withProduct = (isWritable: boolean): Runtimes => ({
    mounts: [
      ...runtimes.mounts,
      ...project.map((it) => ({ ...it, writable: isWritable && it.writable === true })),
    ],
    env: { ...runtimes.env, PRODUCT: root, PATH },
  });

  return {
    folder,
    async drive({ product, mounts, input, onOutput, ...options }) {
      const lent = product === "none" ? ownRuntimes(tree) : withProduct(product === "write");
      const sandbox = await driver.open({
        ...options,
        mounts: [...cliFiles(CLI), ...lent.mounts, ...mounts],
        hidden: [tree.top, folder],
        network: "none",
      });
      const argv = [process.execPath, join(CLI, "dist/room-driver.js")];
      const env = { ...lent.env, LANG: "C.UTF-8", DO_NOT_TRACK: "1" };
      return sandbox.run({ argv, cwd: "/", env, input, onOutput }).finally(() => sandbox.close());
    },
    [Symbol.asyncDispose]: () => removeFolder(folder),
  };
}

/** Proctor's Node and Python. The project's own may have the product installed in them. */
function ownRuntimes({ root }: Tree): Runtimes {
  const bin = dirname(process.execPath);
  const folders = [TOOLCHAIN, bin, join(bin, "../lib")].filter((path) => !holds(path, root));
  return {
    mounts: readOnly([...folders, process.execPath]),
    env: {
      PATH: [join(TOOLCHAIN, "bin"), bin, "/usr/local/bin", "/usr/bin", "/bin"].join(delimiter),
    },
  };
}

/** With files of variables that git ignores, which a worker's checkout never has. */
function secretsIn({ root, files, ignoredFiles }: Tree): string[] {
  const read = (path: string): string => readFileSync(join(root, path), "utf8");
  const variables = ignoredFiles.filter((path) => basename(path).startsWith(".env"));
  return [...hiddenPaths({ paths: files, read }), ...variables].map((path) => join(root, path));
}
