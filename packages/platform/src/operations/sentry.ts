import type { Exception } from "@sentry/node";
import { z } from "zod";
import type { ErrorDescription } from "./describe-error.ts";
import type { LogEntry } from "./log.ts";
import type { Service, ServiceSettings } from "./service-settings.ts";

export interface Sentry {
  /** Returns the event's id. */
  report: (entry: LogEntry) => string;
  flush: () => PromiseLike<boolean>;
}

const FLUSH_MS = 2000;
const PLAIN_SENTENCE = /^[A-Za-z ,.'’]{1,100}$/;

/**
 * An event is built here from a list of what may leave: the log's own sentence, the run's id, the
 * route's pattern, and each error's type, code and frames. An error's message can quote anything, so
 * it stays in the log, beside the event's id. The SDK has no integrations, so it gathers nothing.
 */
export async function openSentry(
  service: Service,
  { dsn, environment, release }: NonNullable<ServiceSettings["sentry"]>,
): Promise<Sentry> {
  const { NodeClient, defaultStackParser, makeNodeTransport } = await import("@sentry/node");
  const client = new NodeClient({
    dsn,
    environment,
    ...(release && { release }),
    integrations: [],
    transport: makeNodeTransport,
    stackParser: defaultStackParser,
    enableRuntimeChannelInjection: false,
  });

  /** The deepest cause comes first. */
  function exceptions({ type, code, stack, cause }: ErrorDescription, title: string): Exception[] {
    const value = code ? `${title} (${code})` : title;
    const own = { type, value, stacktrace: { frames: defaultStackParser(stack) } };
    return [...(cause ? exceptions(cause, title) : []), own];
  }

  return {
    report({ msg = "", err, runId, route }) {
      // Given no sentence, the logger takes the error's message for one.
      const title = PLAIN_SENTENCE.test(msg) && msg !== err?.message ? msg : "An error";
      return client.captureEvent({
        level: "error",
        tags: { service, route, run_id: z.guid().safeParse(runId).data },
        ...(err ? { exception: { values: exceptions(err, title) } } : { message: title }),
      });
    },
    flush: () => client.flush(FLUSH_MS),
  };
}
