import { Refusal } from "../protocol.ts";

const ESC = "\u001b";
const LONGEST_PAUSE_MS = 10_000;

const PLAIN = new Map(
  Object.entries({
    enter: "\r",
    return: "\r",
    tab: "\t",
    space: " ",
    esc: ESC,
    escape: ESC,
    backspace: "\u007f",
  }),
);
/** xterm sends these as a letter after CSI or SS3. */
const LETTERED = new Map(
  Object.entries({
    up: "A",
    down: "B",
    right: "C",
    left: "D",
    home: "H",
    end: "F",
    f1: "P",
    f2: "Q",
    f3: "R",
    f4: "S",
  }),
);
/** And these as a number and a tilde. */
const NUMBERED = new Map(
  Object.entries({
    insert: 2,
    delete: 3,
    del: 3,
    pageup: 5,
    pgup: 5,
    pagedown: 6,
    pgdn: 6,
    f5: 15,
    f6: 17,
    f7: 18,
    f8: 19,
    f9: 20,
    f10: 21,
    f11: 23,
    f12: 24,
  }),
);
const MODIFIER = /^(ctrl|control|alt|meta|shift)[-+](?=.)/i;

/**
 * What a terminal sends for a key such as `q`, `Enter` or `Ctrl-S`, or for `text:…`. For `pause:…`,
 * the milliseconds. A full-screen program may have asked for the other form of the cursor keys.
 */
export function encodeKey(typed: string, hasApplicationCursor: boolean): string | number {
  if (/^text:/i.test(typed)) return typed.slice(5).replace(/\r?\n/g, "\r");
  const pause = /^pause(?::\s*(\d+))?$/i.exec(typed);
  if (pause) return Math.min(Number(pause[1] ?? 500), LONGEST_PAUSE_MS);

  let key = typed;
  const held = new Set<string>();
  for (let match; (match = MODIFIER.exec(key)); key = key.slice(match[0].length))
    held.add((match[1] ?? "").toLowerCase());
  const [shift, alt, ctrl] = [["shift"], ["alt", "meta"], ["ctrl", "control"]].map((names) =>
    Number(names.some((each) => held.has(each))),
  ) as [number, number, number];
  const chord = held.size > 0 ? `;${1 + shift + 2 * alt + 4 * ctrl}` : "";
  const name = key.toLowerCase().replace(/^arrow|(?<=page)[ _-]/, "");

  const letter = LETTERED.get(name);
  if (letter && chord) return `${ESC}[1${chord}${letter}`;
  if (letter) return `${ESC}${hasApplicationCursor || name.startsWith("f") ? "O" : "["}${letter}`;
  if (NUMBERED.has(name)) return `${ESC}[${NUMBERED.get(name)}${chord}~`;
  if (name === "tab" && shift) return `${ESC}[Z`;

  const character = PLAIN.get(name) ?? (/^.$/su.test(key) ? key : undefined);
  if (character === undefined)
    throw new Refusal(`There is no key ${typed}. To type words, write text:${typed}`);
  const isControl = ctrl === 1 && /^[ @-_a-z]$/.test(character);
  const shifted = shift ? character.toUpperCase() : character;
  return (
    (alt ? ESC : "") + (isControl ? String.fromCharCode(character.charCodeAt(0) % 32) : shifted)
  );
}
