import { hkdfSync } from "node:crypto";
import { CompactEncrypt, compactDecrypt, errors } from "jose";

/** The stored text was sealed under another key. */
export class WrongKeyError extends Error {
  override readonly name = "WrongKeyError";

  constructor() {
    super("PROCTOR_ENCRYPTION_KEY is not the key that this database's secrets were stored with.");
  }
}

/** Encrypts a value for the database. It opens only for the same `purpose`, so not in another row. */
export function seal(purpose: string, value: object): Promise<string> {
  return new CompactEncrypt(Buffer.from(JSON.stringify(value)))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(keyFor(purpose));
}

export async function unseal(purpose: string, sealed: string): Promise<unknown> {
  try {
    const { plaintext } = await compactDecrypt(sealed, keyFor(purpose));
    return JSON.parse(Buffer.from(plaintext).toString());
  } catch (error) {
    throw error instanceof errors.JOSEError ? new WrongKeyError() : error;
  }
}

function keyFor(purpose: string): Uint8Array {
  const secret = process.env.PROCTOR_ENCRYPTION_KEY?.trim() ?? "";
  if (secret.length < 32)
    throw new Error("PROCTOR_ENCRYPTION_KEY must hold 32 characters or more.");
  return new Uint8Array(hkdfSync("sha256", secret, "", purpose, 32));
}
