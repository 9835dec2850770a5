import { existsSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { holds } from "./job/host-paths.ts";

/** As many as Linux follows. */
const MOST_LINKS = 40;

/** Whether a file written at this place would land outside the project. A loop of links counts as outside. */
export function leadsOut(root: string, place: string): boolean {
  const real = destination(place, { left: MOST_LINKS });
  return real === undefined || !holds(realpathSync.native(root), real);
}

/** Unlike `realpath`, it follows a link to what does not exist yet, as a write does. */
function destination(place: string, links: { left: number }): string | undefined {
  if (existsSync(place)) return realpathSync.native(place);
  const folder = destination(dirname(place), links);
  if (folder === undefined) return undefined;
  const path = join(folder, basename(place));
  const target = targetOf(path);
  if (target === undefined) return path;
  links.left -= 1;
  if (links.left < 0) return undefined;
  // Not `join`, which would cancel a `..` against a name that may itself be a link.
  return destination(isAbsolute(target) ? target : `${folder}/${target}`, links);
}

function targetOf(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    // It is no link.
    return undefined;
  }
}
