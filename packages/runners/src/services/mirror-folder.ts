import {
  chownSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";

/** Postgres refuses to run as root. */
export const SERVER_USER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

export function serverFolder(path: string): string {
  if (mkdirSync(path, { recursive: true, mode: 0o700 })) handOver(path);
  return path;
}

/** Makes one folder the same as another, writing only the files whose size or time differs. */
export function mirrorFolder(from: string, to: string): void {
  const extra = new Set(readdirSync(serverFolder(to)));
  for (const name of readdirSync(from)) {
    extra.delete(name);
    const [source, target] = [join(from, name), join(to, name)];
    const wanted = lstatSync(source);
    if (wanted.isDirectory()) mirrorFolder(source, target);
    if (!wanted.isFile()) continue;
    const held = lstatSync(target, { throwIfNoEntry: false });
    if (held?.size === wanted.size && Math.abs(held.mtimeMs - wanted.mtimeMs) < 0.01) continue;
    rmSync(target, { force: true });
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
    utimesSync(target, wanted.mtimeMs / 1000, wanted.mtimeMs / 1000);
    handOver(target);
  }
  for (const name of extra) rmSync(join(to, name), { recursive: true, force: true });
}

function handOver(path: string): void {
  if (SERVER_USER) chownSync(path, SERVER_USER.uid, SERVER_USER.gid);
}
