import { createHash } from "node:crypto";
import type { Shard } from "@proctor/core";
import type { Fault } from "../faults/fault.ts";

/** By the fault's id alone, so that every machine divides alike and slow files are spread out. */
export function isInShard({ id }: Pick<Fault, "id">, shard: Shard | undefined): boolean {
  if (!shard) return true;
  return createHash("sha256").update(id).digest().readUInt32BE() % shard.count === shard.index - 1;
}
