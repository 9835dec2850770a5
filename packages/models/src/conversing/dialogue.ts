import type { ModelMessage } from "ai";

export interface ToolOffer {
  /** Letters, digits, `_` and `-`, up to 64, which every provider takes. */
  name: string;
  description: string;
  /** The JSON Schema of its input, an object. */
  schema: object;
}

/** As the model wrote it. It may name no tool that was offered, and its input may be anything. */
export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  call: ToolCall;
  text: string;
  isError: boolean;
  /** A JPEG. */
  image?: Uint8Array | undefined;
}

/** A conversation so far, as one request sends it. */
export interface Dialogue {
  messages: ModelMessage[];
  tools: readonly ToolOffer[];
  /** An estimate of all of it, apart from the instructions and the latest text. */
  tokens: number;
}
