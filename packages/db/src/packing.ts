import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";

/** Text as a column of bytes holds it. */
export function pack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  return promisify(gzip)(text);
}

export async function unpack(bytes: Uint8Array): Promise<string> {
  return (await promisify(gunzip)(bytes)).toString();
}
