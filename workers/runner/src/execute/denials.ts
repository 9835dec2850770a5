import type { Failure } from "@proctor/core";
import { type Denials, isDiskFull } from "@proctor/sandbox";
import type { SandboxSetting } from "./project-sandbox.ts";
import { megabytes } from "./limits.ts";

const LOOK_EVERY_MS = 100;

export interface DiskWatch extends Disposable {
  /** The disk's size, if it has been full. */
  filledBytes(): Promise<number | undefined>;
}

/** A file system counts no refused writes, and the scorer clears up before it reports. */
export function watchDisk({ containers, workspace }: SandboxSetting): DiskWatch {
  let wasFull = false;
  async function look(): Promise<void> {
    if (containers && (await isDiskFull(workspace.scratch).catch(() => false))) wasFull = true;
  }
  const looking = setInterval(() => void look(), LOOK_EVERY_MS);
  return {
    filledBytes: () => look().then(() => (wasFull ? containers?.diskBytes : undefined)),
    [Symbol.dispose]: () => clearInterval(looking),
  };
}

/** What a command says on meeting a limit seldom names it. */
export function explainByDenials(
  failure: Failure,
  {
    memoryBytes,
    processes,
    diskBytes,
    addresses = [],
  }: Denials & { diskBytes?: number | undefined },
): Failure {
  const refusals = addresses.map(
    (address) =>
      `${address} was refused: installs reach only public addresses, on ports 80 and 443.`,
  );
  const details = [...new Set([...failure.details, ...refusals])];
  const excess = [
    diskBytes && `filled its ${megabytes(diskBytes)} of disk`,
    memoryBytes && `needed more than its ${megabytes(memoryBytes)} of memory`,
    processes && `tried to start more than ${processes} processes and threads`,
  ].find(Boolean);
  if (!excess) return { ...failure, details };
  return {
    ...failure,
    kind: "limit-reached",
    message: `The run ${excess}.`,
    details: [failure.message, ...details],
    advice: "Find the test or install script that does so, and make it need less or leave it out.",
  };
}
