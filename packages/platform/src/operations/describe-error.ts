import { scrub } from "./scrub.ts";

/** All that is ever told of an error. Its other properties may hold a request or a row. */
export interface ErrorDescription {
  type: string;
  /** Such as ECONNREFUSED, Prisma's P2002 or an HTTP status. */
  code?: string | undefined;
  message: string;
  /** The frames alone. */
  stack: string;
  cause?: ErrorDescription | undefined;
}

const DEEPEST_CAUSE = 3;
const NAME = /^\w{1,50}$/;

export function describeError(error: unknown, depth = 0): ErrorDescription {
  if (!(error instanceof Error)) {
    const message = typeof error === "string" ? scrub(error) : `A thrown ${typeof error}`;
    return { type: "Error", message, stack: "" };
  }
  const code = String(Reflect.get(error, "code") ?? Reflect.get(error, "status") ?? "");
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  const hasCause = cause instanceof Error && depth < DEEPEST_CAUSE;
  return {
    type: NAME.test(error.name) ? error.name : "Error",
    code: NAME.test(code) ? code : undefined,
    message: scrub(error.message),
    stack: framesOf(error),
    cause: hasCause ? describeError(cause, depth + 1) : undefined,
  };
}

/** A stack begins with the message, whose lines can look like frames. */
function framesOf({ stack = "", message }: Error): string {
  const start = stack.indexOf(message);
  const lines = stack.slice(start < 0 ? 0 : start + message.length).split("\n");
  const lastOther = lines.findLastIndex((line) => !line.startsWith("    at "));
  return lines.slice(lastOther + 1).join("\n");
}
