import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const SMALL_BYTES = 450e6;
const BYTES_BETWEEN_CHECKS = 200e6;
const WORN_GROWTH = 1.5;

const usedBytes = (): number => getHeapStatistics().used_heap_size;

/** Tells a heap that old environments are filling from one that a large project needs anyway. */
export class HeapGauge {
  #checkAt = SMALL_BYTES;
  #firstLiveBytes: number | undefined;

  isWorn(): boolean {
    if (usedBytes() < this.#checkAt) return false;
    collectGarbage();
    const live = usedBytes();
    this.#checkAt = Math.max(SMALL_BYTES, live + BYTES_BETWEEN_CHECKS);
    if (live < SMALL_BYTES) return false;
    this.#firstLiveBytes ??= live;
    return live > WORN_GROWTH * this.#firstLiveBytes;
  }
}

function collectGarbage(): void {
  if (globalThis.gc) return globalThis.gc();
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  setFlagsFromString("--no-expose-gc");
  collect();
}
