import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ROOM, Refusal } from "./protocol.ts";

/** The repository. Only the sandboxes that have it are told where it is. */
export function product(): string {
  return process.env.PRODUCT ?? "";
}

/** What a relative path starts from. */
export function workingFolder(): string {
  return existsSync(ROOM) ? ROOM : product();
}

export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** For an app's sandbox, where a path that the room's agent chose must not lead to the app's own files. */
export function inTheRoom(path: string): string {
  const place = resolve(ROOM, path);
  let existing = place;
  while (!existsSync(existing)) existing = dirname(existing);
  if (isWithin(ROOM, realpathSync(existing))) return place;
  throw new Refusal(`${path} is outside the room's folder.`);
}
