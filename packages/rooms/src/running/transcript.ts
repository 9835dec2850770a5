import type { RoomRecord, RoomStep } from "@proctor/core";
import type { ToolCall } from "@proctor/models";
import type { Done, Tool } from "../tools/tool.ts";
import { resultText, useTool } from "../tools/use-tool.ts";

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
  /** The steps that showed a key, and those after which an app or a sandbox was no longer there. */
  keysShown: number[];
  losses: number[];
  /** Carries a call out, and records it as the next step. */
  take(
    phase: RoomStep["phase"],
    tools: readonly Tool[],
    call: Omit<ToolCall, "id">,
    said: string,
  ): Promise<Done & { number: number }>;
}

/** No sandbox is given a key. Should a repository's own file hold one, it still goes no further. */
export function withoutKeys(text: string, keys: readonly string[]): string {
  return keys.reduce(
    (rest, key) => (key.length < LEAST_KEY ? rest : rest.replaceAll(key, "[withheld]")),
    text,
  );
}

export function openTranscript(
  record: RoomRecord,
  keys: readonly string[],
  watcher: RoomWatcher,
): Transcript {
  const images = new Map<string, Buffer>();
  let imageBytes = 0;
  const [keysShown, losses]: [number[], number[]] = [[], []];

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
    keysShown,
    losses,
    async take(phase, tools, { name, input }, said) {
      const done = await useTool(tools, { name, input });
      const [number, whole] = [record.steps.length + 1, resultText(done)];
      done.output = withoutKeys(done.output, keys);
      if (done.screen) done.screen.text = withoutKeys(done.screen.text, keys);
      if (resultText(done) !== whole) keysShown.push(number);
      if (done.isDown) losses.push(number);
      keep(done);
      const { output, isError = false, app, screen } = done;

      const step = { number, phase, said, tool: name.slice(0, 100), input, output, isError };
      record.steps.push({ ...step, ...(app && { app }), ...(screen && { screen }) });
      watcher.onRoom(record);
      return { ...done, number };
    },
  };
}
