import { type Failure, type ScoreEvent, scoreEventSchema } from "@proctor/core";
import { z } from "zod";
import { parseJson } from "./parse-json.ts";

const MAX_LINE = 1_000_000;
const MAX_SENTENCE = 2000;
const MAX_DETAILS = 50;
const MAX_LOG = 16_000;

/** Takes stdout in pieces of any size. A line that is no event goes to `onOther`. */
export function eventReader(
  onEvent: (event: ScoreEvent) => void,
  onOther: (text: string) => void,
): (text: string) => void {
  let line = "";
  return (text) => {
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0) {
        const event = line.startsWith("{") ? parseJson(line) : undefined;
        if (z.validate(scoreEventSchema, event)) onEvent(bounded(scoreEventSchema.parse(event)));
        else onOther(`${line}\n`);
        line = "";
      }
      if (line.length < MAX_LINE) line += piece;
    }
  };
}

function bounded(event: ScoreEvent): ScoreEvent {
  if (event.type === "progress") return { ...event, message: sentence(event.message) };
  if (event.type === "failed") return { ...event, failure: boundedFailure(event.failure) };
  return event;
}

export function boundedFailure({ kind, message, details, advice, log }: Failure): Failure {
  return {
    kind,
    message: sentence(message),
    details: details.slice(0, MAX_DETAILS).map(sentence),
    advice: sentence(advice),
    ...(log === undefined ? {} : { log: storable(log.slice(-MAX_LOG)) }),
  };
}

function sentence(text: string): string {
  return storable(text.slice(0, MAX_SENTENCE));
}

/** Postgres refuses NUL and half of a surrogate pair. */
function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}
