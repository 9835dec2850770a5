import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { APIResponse, Page } from "@playwright/test";

const WEB = join(import.meta.dirname, "../../apps/web");

interface Manifest {
  node: Record<string, { exportedName: string; workers: Record<string, unknown> }>;
}

/** Every page and route handler, as `/runs/[id]`. */
export function allRoutes(kinds = "{page,route}"): string[] {
  const files = globSync(`**/${kinds}.{ts,tsx}`, { cwd: join(WEB, "src/app") });
  return files.map((file) => join("/", dirname(file))).sort();
}

/** Every server action in the build: its id, by its name. */
export function allActions(): Map<string, string> {
  const path = join(WEB, ".next/server/server-reference-manifest.json");
  const { node }: Manifest = JSON.parse(readFileSync(path, "utf8"));
  return new Map(Object.entries(node).map(([id, { exportedName }]) => [exportedName, id]));
}

/** Posts a form to an action as React does from a page, whether or not the page would offer it. */
export function callAction(
  page: Page,
  { path, id, fields }: { path: string; id: string; fields: Record<string, string> },
): Promise<APIResponse> {
  const multipart = new FormData();
  for (const [name, value] of Object.entries(fields)) multipart.append(`_1_${name}`, value);
  multipart.append("0", JSON.stringify([null, "$K1"]));
  return page.request.post(path, { headers: { "Next-Action": id }, multipart, maxRedirects: 0 });
}
