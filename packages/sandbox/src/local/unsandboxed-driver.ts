import { hostRunner } from "../process/host-runner.ts";
import type { SandboxDriver } from "../sandbox.ts";
import { scratchFolders } from "../inside/scratch-folders.ts";
import { withSignIns } from "./with-sign-ins.ts";

/**
 * Isolates nothing: commands get their own environment, HOME and limits, but have this user's
 * files and network, and a process that leaves its group lives on. Only for a user who opted in.
 */
export const unsandboxedDriver: SandboxDriver = withSignIns({
  async open(options) {
    const { home, tmp } = await scratchFolders(options.scratch);
    const host = hostRunner(options);
    return {
      home,
      pathOf: (mount) => mount.source,
      run: (command) => host.run({ ...command, env: { ...command.env, HOME: home, TMPDIR: tmp } }),
      denials: async () => ({}),
      close: () => host.close(),
    };
  },
});
