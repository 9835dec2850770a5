import { posix } from "node:path";
import semver from "semver";
import { z } from "zod";
import { parseJson } from "../../execute/parse-json.ts";
import type { RepositoryFiles } from "../install-plan.ts";
import { type Wish, chooseVersion, pinnedVersion } from "./version-files.ts";

/** The usual one is the toolchain's. */
export const NODE = {
  name: "Node",
  offered: ["16", "18", "20", "22", "24", "25", "26"],
  usual: "24",
};

const LTS_NAMES = new Map(
  Object.entries({
    erbium: "12",
    fermium: "14",
    gallium: "16",
    hydrogen: "18",
    iron: "20",
    jod: "22",
    krypton: "24",
    lithium: "26",
  }),
);
const VERSION_FILES = { names: [".nvmrc", ".node-version"], tool: /^node(js)?$/ };

const nodeField = z.object({ node: z.string() }).optional().catch(undefined);
const manifestSchema = z.object({ volta: nodeField, engines: nodeField }).catch({});

/** A major version, by a version file or else package.json. A word such as `lts/*` means the usual. */
export function nodeVersion(files: RepositoryFiles, directory: string): string {
  const wish = pinnedVersion(files, directory, VERSION_FILES) ?? declared(files, directory);
  const range = semver.validRange(
    LTS_NAMES.get(wish?.text.replace("lts/", "") ?? "") ?? wish?.text,
  );
  if (!wish || !range) return NODE.usual;
  return chooseVersion(NODE, wish, (major) => semver.intersects(range, `${major}.x`));
}

function declared(files: RepositoryFiles, directory: string): Wish | undefined {
  const file = posix.join(directory, "package.json");
  const { volta, engines } = manifestSchema.parse(parseJson(files.read(file) ?? ""));
  const text = (volta ?? engines)?.node.slice(0, 200);
  return text === undefined ? undefined : { text, file };
}
