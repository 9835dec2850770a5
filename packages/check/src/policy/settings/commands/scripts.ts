import { type Place, type Setting, placeIn, textOf } from "../reading/setting.ts";
import type { ShellOptions } from "../shell/failure-fate.ts";

/** Shell text, and how it is run. */
export interface Script {
  text: string;
  folder: string;
  shell: ShellOptions;
  /** What its caller adds to its last command. */
  args: Setting[];
  /** pytest's options from the environment. */
  addopts: Setting[];
  placeAt(offset: number): Place;
}

/** A command, less what only launches it. */
export interface Invocation {
  words: Setting[];
  folder: string;
  addopts: Setting[];
  place: () => Place;
}

export function scriptOf(setting: Setting, folder: string, shell: ShellOptions = {}): Script {
  const text = textOf(setting) ?? "";
  const placeAt = (offset: number): Place => {
    const place = setting.place();
    if (!text.trimEnd().includes("\n")) return place;
    const inner = placeIn(place.file, text, offset);
    return { ...inner, line: place.line + (setting.linesDown ?? 0) + inner.line - 1 };
  };
  return { text, folder, shell, args: [], addopts: [], placeAt };
}
