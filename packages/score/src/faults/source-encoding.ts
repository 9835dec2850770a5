import type { Language } from "@proctor/core";

export interface DecodedSource {
  /** With its own line ends and no BOM. */
  text: string;
  /** The bytes of a file that holds this text, saved the way the original was. */
  encode(this: void, text: string): Buffer;
}

/** A file's bytes are not text in the encoding it claims. The message is a phrase for the user. */
export class UndecodableSource extends Error {}

const BOM = Buffer.from([0xef, 0xbb, 0xbf]);

/** PEP 263: a comment on the first line, or on the second if the first holds no code. */
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?(?:\r\n|\r|\n))??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

export async function decodeSource(bytes: Buffer, language: Language): Promise<DecodedSource> {
  const bom = bytes.subarray(0, BOM.length).equals(BOM) ? BOM : Buffer.alloc(0);
  const body = bytes.subarray(bom.length);
  const declared = language === "python" && bom.length === 0 ? declaredEncoding(body) : undefined;
  const codec = await codecFor(declared ?? "utf-8");

  const text = codec.decode(body);
  // Decoders put a stand-in for a bad byte, which would then be written into the user's code.
  if (!codec.encode(text).equals(body)) {
    throw new UndecodableSource(`Not valid ${declared ?? "UTF-8"} text`);
  }
  return { text, encode: (edited) => Buffer.concat([bom, codec.encode(edited)]) };
}

function declaredEncoding(bytes: Buffer): string | undefined {
  return CODING_LINE.exec(bytes.toString("latin1", 0, 4096))?.[1];
}

interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

/** Python ignores a suffix on these two names, such as the `-unix` that Emacs writes. */
async function codecFor(declared: string): Promise<Codec> {
  const name = declared.toLowerCase().replaceAll("_", "-");
  if (/^utf-?8(?:-|$)/.test(name)) return builtInCodec("utf8");
  if (/^(?:latin-?1|iso-?8859-1|iso-latin-1)(?:-|$)/.test(name)) return builtInCodec("latin1");

  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(name)) throw new UndecodableSource(`Unknown encoding ${declared}`);
  return {
    decode(bytes) {
      const text = iconv.decode(bytes, name);
      if (text.includes("\ufffd")) throw new UndecodableSource(`Not valid ${declared} text`);
      return text;
    },
    encode: (text) => iconv.encode(text, name),
  };
}

function builtInCodec(name: BufferEncoding): Codec {
  return { decode: (bytes) => bytes.toString(name), encode: (text) => Buffer.from(text, name) };
}
