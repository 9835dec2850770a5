import type { RoomRecord, RoomStep } from "@proctor/core";
import type { ToolCall } from "@proctor/models";
import { WITHHELD } from "../judging/audit.ts";
import type { Done, Tool } from "../tools/tool.ts";
import { useTool } from "../tools/use-tool.ts";

const MOST_IMAGE_BYTES = 30_000_000;
const LEAST_KEY = 8;

export interface RoomWatcher {
  /** Called at each step and phase. The record goes on changing. */
  onRoom: (record: RoomRecord) => void;
  /** A JPEG, by the name that a screen has for it. It comes before the step that names it. */
  onImage: (name: string, image: Buffer) => void;
}

export interface Transcript {
  record: RoomRecord;
  images: ReadonlyMap<string, Buffer>;
  /** Carries a call out, and records it as the next step. */
  take(
    phase: RoomStep["phase"],
    tools: readonly Tool[],
    call: Omit<ToolCall, "id">,
    said: string,
  ): Promise<Done & { number: number }>;
}

/** No sandbox has a key. Should a repository's own file hold one of `keys`, it still goes no further. */
export function openTranscript(
  record: RoomRecord,
  keys: readonly string[],
  watcher: RoomWatcher,
): Transcript {
  const images = new Map<string, Buffer>();
  let imageBytes = 0;
  const masked = (text: string): string =>
    keys.reduce(
      (sofar, key) => (key.length < LEAST_KEY ? sofar : sofar.replaceAll(key, WITHHELD)),
      text,
    );

  function keep({ image, screen }: Done): void {
    if (!image || !screen?.image || images.has(screen.image)) return;
    if ((imageBytes += image.length) > MOST_IMAGE_BYTES) delete screen.image;
    else {
      images.set(screen.image, image);
      watcher.onImage(screen.image, image);
    }
  }
  return {
    record,
    images,
    async take(phase, tools, { name, input }, said) {
      const done = await useTool(tools, { name, input });
      done.output = masked(done.output);
      if (done.screen) done.screen.text = masked(done.screen.text);
      keep(done);
      const { output, isError = false, app, screen } = done;
      const number = record.steps.length + 1;
      const step = { number, phase, said, tool: name.slice(0, 100), input, output, isError };
      record.steps.push({ ...step, ...(app && { app }), ...(screen && { screen }) });
      watcher.onRoom(record);
      return { ...done, number };
    },
  };
}
