import { MaxBufferError, getStreamAsBuffer } from "get-stream";

/** Null when it is over the limit: at once where its length is declared, and else as soon as it is. */
export async function readBody(
  { headers, body }: Request,
  maxBytes: number,
): Promise<Buffer | null> {
  if (Number(headers.get("content-length")) > maxBytes) return null;
  try {
    return body ? await getStreamAsBuffer(body, { maxBuffer: maxBytes }) : Buffer.of();
  } catch (error) {
    if (error instanceof MaxBufferError) return null;
    throw error;
  }
}
