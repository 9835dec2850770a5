import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Lane } from "./lane.ts";
import type { Workbench } from "./workbench.ts";

export interface Lanes {
  first: Lane;
  all: readonly Lane[];
  /** Gives every lane the same job. The first error stops the others, and is thrown once they have. */
  each(job: (lane: Lane) => Promise<void>): Promise<void>;
}

/** Lends lanes for a while. However that ends, it leaves no process and no copy behind. */
export async function withLanes<T>(
  given: Workbench,
  count: number,
  use: (lanes: Lanes) => Promise<T>,
): Promise<T> {
  const failure = new AbortController();
  const bench = { ...given, signal: AbortSignal.any([given.signal, failure.signal]) };
  const { pool } = bench.backing;
  const length = (bench.runner.runsAlone ? 1 : Math.min(count, pool.size)) - 1;
  const [own, ...rest] = await Promise.all([
    pool.lend(0),
    ...Array.from({ length }, (_, index) => pool.lend(index + 1)),
  ]);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "proctor-")));
  const first = new Lane(bench, join(folder, "0"), folder, own);
  const others = rest.map(
    (each, index) => new Lane(bench, join(folder, `${index + 1}`), folder, each),
  );
  const all = [first, ...others];

  let closing: Promise<unknown> | undefined;
  const close = (): Promise<unknown> => (closing ??= Promise.all(all.map((lane) => lane.close())));
  bench.signal.addEventListener("abort", () => void close());
  try {
    return await use({
      first,
      all,
      async each(job) {
        await Promise.all(
          all.map((lane) => job(lane).catch((error: unknown) => failure.abort(error))),
        );
        bench.signal.throwIfAborted();
      },
    });
  } finally {
    await close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
