import { mkdtemp } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { RoomHost } from "@proctor/rooms";
import type { Installed } from "../execute/install-checkout.ts";
import { withProjectSandbox } from "../execute/project-sandbox.ts";

/** A newcomer has Proctor's own Node and Python, as in the CLI. */
const WITHOUT_THE_PROJECT = { lacksCheckout: true, runtimes: { pythons: new Map() } };

/** Opens rooms' sandboxes on an installed checkout. Each has a HOME of its own, no network and no test variable. */
export async function sandboxHost({
  setting,
  scorer,
}: Pick<Installed, "setting" | "scorer">): Promise<RoomHost> {
  const cli = { source: scorer.folder, target: "/opt/proctor" };
  return {
    // Beside the checkout, on the run's own disk, and so removed with it.
    folder: await mkdtemp(join(setting.workspace.scratch, "rooms-")),
    drive({ product, mounts, scratch, limits, signal, input, onOutput }) {
      const own = {
        ...setting,
        workspace: { ...setting.workspace, scratch },
        signal: AbortSignal.any([setting.signal, signal]),
        isReadOnly: product !== "write",
        ...(product === "none" && WITHOUT_THE_PROJECT),
      };
      const options = { mounts: [cli, ...mounts], network: "none" as const, limits };
      return withProjectSandbox(own, options, ({ sandbox, root, toolchain, env }) => {
        const PATH = [join(root, ".venv/bin"), join(root, "node_modules/.bin"), env.PATH].join(
          delimiter,
        );
        return sandbox.run({
          argv: [
            join(toolchain, "bin", "node"),
            join(sandbox.pathOf(cli), "dist", "room-driver.js"),
          ],
          cwd: "/",
          env: product === "none" ? env : { ...env, PATH, PRODUCT: root },
          input,
          onOutput,
        });
      });
    },
  };
}
