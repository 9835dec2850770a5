import { createHash } from "node:crypto";
import type { Transaction } from "./connection.ts";
import { pack, unpack } from "./packing.ts";

/** Blobs belong to one repository, and go when it does. */
export interface BlobOwner {
  organizationId: string;
  repositoryId: string;
}

/** A value as JSON, which keeps every string exact, and the name that it is stored under. */
export interface JsonBlob {
  hash: string;
  json: string;
}

export function toBlob(value: object): JsonBlob {
  const json = JSON.stringify(value);
  return { hash: createHash("sha256").update(json).digest("hex"), json };
}

/** Compresses and sends only what the repository does not hold yet. */
export async function writeBlobs(
  tx: Transaction,
  { organizationId, repositoryId }: BlobOwner,
  blobs: readonly JsonBlob[],
): Promise<void> {
  const missing = new Map(blobs.map(({ hash, json }) => [hash, json]));
  const held = await tx.blob.findMany({
    where: { organizationId, repositoryId, hash: { in: [...missing.keys()] } },
    select: { hash: true },
  });
  for (const { hash } of held) missing.delete(hash);

  const data = [];
  for (const [hash, json] of missing) {
    data.push({ organizationId, repositoryId, hash, content: await pack(json) });
  }
  await tx.blob.createMany({ data, skipDuplicates: true });
}

/** The values, in the order of `hashes`. */
export async function readBlobs<T>(
  tx: Transaction,
  { organizationId, repositoryId }: BlobOwner,
  hashes: string[],
): Promise<T[]> {
  const rows = await tx.blob.findMany({
    where: { organizationId, repositoryId, hash: { in: [...new Set(hashes)] } },
    select: { hash: true, content: true },
  });
  const contents = new Map(rows.map((row) => [row.hash, row.content]));
  const values: T[] = [];
  for (const hash of hashes) {
    const content = contents.get(hash);
    if (!content) throw new Error(`Blob ${hash} is missing.`);
    values.push(JSON.parse(await unpack(content)) as T);
  }
  return values;
}

export async function readBlob<T>(tx: Transaction, owner: BlobOwner, hash: string): Promise<T> {
  const [value] = await readBlobs<T>(tx, owner, [hash]);
  return value as T;
}
