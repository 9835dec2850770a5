import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { z } from "zod";
import {
  ANSWERS,
  type Answer,
  type Operation,
  Refusal,
  type Requests,
} from "../driver/protocol.ts";
import type { DriverRequest, RoomHost } from "./room-host.ts";

const LIMITS = { seconds: 12 * 3600, outputBytes: 1 << 30 };
const MOST_LINE = 128 << 20;
/** Beyond any wait of the driver's own. */
const PATIENCE_SECONDS = 180;

const replySchema = z.union([z.object({ refusal: z.string() }), z.object({ answer: z.unknown() })]);

/** A sandbox ended, hung or spoke nonsense. Whatever runs in it could have made it do so. */
export class SandboxLost extends Error {
  override name = "SandboxLost";
}

export interface Driver extends AsyncDisposable {
  /** One at a time. Throws a `Refusal` for what the driver would not or could not do. */
  ask<Name extends Operation>(name: Name, request: Requests[Name]): Promise<Answer<Name>>;
}

export type DriverPlace = Pick<DriverRequest, "product" | "mounts" | "signal">;

/** Its sandbox opens at the first request, and again at the next if it was lost. */
export function openDriver(host: RoomHost, place: DriverPlace): Driver {
  let session: Session | undefined;
  async function close(): Promise<void> {
    const closing = session;
    session = undefined;
    await closing?.close();
  }
  return {
    async ask(name, request) {
      place.signal.throwIfAborted();
      session ??= startSession(host, place);
      const seconds = PATIENCE_SECONDS + ("seconds" in request ? Number(request.seconds) : 0);
      try {
        return readReply(name, await session.exchange(JSON.stringify([name, request]), seconds));
      } catch (error) {
        if (!(error instanceof Refusal)) await close();
        place.signal.throwIfAborted();
        throw error;
      }
    },
    [Symbol.asyncDispose]: close,
  };
}

function readReply<Name extends Operation>(name: Name, line: string): Answer<Name> {
  let reply: z.infer<typeof replySchema>;
  try {
    reply = replySchema.parse(JSON.parse(line));
    if ("answer" in reply) return ANSWERS[name].parse(reply.answer) as Answer<Name>;
  } catch {
    throw new SandboxLost("Its sandbox gave an answer that cannot be read.");
  }
  throw new Refusal(reply.refusal.slice(0, 4000));
}

interface Session {
  exchange(line: string, seconds: number): Promise<string>;
  close(): Promise<void>;
}

function startSession(host: RoomHost, place: DriverPlace): Session {
  const [input, stop] = [new PassThrough(), new AbortController()];
  let [unfinished, log] = ["", ""];
  let waiting: PromiseWithResolvers<string> | undefined;
  function onOutput(text: string, stream: "stdout" | "stderr"): void {
    if (stream === "stderr") log = (log + text).slice(-2000);
    else if (text.includes("\n")) {
      waiting?.resolve(unfinished + text.slice(0, text.indexOf("\n")));
      unfinished = "";
    } else if ((unfinished += text).length > MOST_LINE) stop.abort();
  }
  const ended = host
    .drive({
      ...place,
      scratch: mkdtempSync(join(host.folder, "sandbox-")),
      limits: LIMITS,
      signal: AbortSignal.any([place.signal, stop.signal]),
      input,
      onOutput,
    })
    .then(
      ({ exitCode }) => new SandboxLost(`Its sandbox ended with code ${exitCode}. ${log}`.trim()),
      (error: unknown) =>
        stop.signal.aborted ? new SandboxLost("Its sandbox stopped answering.") : error,
    );
  return {
    async exchange(line, seconds) {
      const deadline = setTimeout(() => stop.abort(), seconds * 1000);
      waiting = Promise.withResolvers<string>();
      void ended.then(waiting.reject);
      input.write(`${line}\n`);
      return waiting.promise.finally(() => clearTimeout(deadline));
    },
    async close() {
      stop.abort();
      await ended;
    },
  };
}
