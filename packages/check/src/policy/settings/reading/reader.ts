import { type Parsed, type PythonNode, parsePython, parseScript } from "@proctor/syntax";
import type { ScriptTree } from "@proctor/syntax";
import type { Snapshot } from "../../../change/change.ts";
import { relativeCandidates } from "../../code/resolve-import.ts";
import { jsonSettings, tomlSettings } from "./data-settings.ts";
import { iniSettings } from "./ini-settings.ts";
import { type Variables, scriptSettings } from "./script-settings.ts";
import { type Setting, Unreadable } from "./setting.ts";
import { yamlSettings } from "./yaml-settings.ts";

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;
const MAX_LENGTH = 1_000_000;
const MAX_VALUES = 200_000;

/** One side of a change, parsed as far as it is asked for, and each file once. */
export interface Reader {
  snapshot: Snapshot;
  has(path: string): boolean;
  text(path: string): Promise<string | undefined>;
  /** A file's settings, whatever its format. A JS config is worked out with these variables. */
  settings(path: string, env?: Variables): Promise<Setting | undefined>;
  script(path: string): Promise<{ text: string; tree: ScriptTree } | undefined>;
  python(path: string): Promise<{ text: string; tree: Parsed<PythonNode> } | undefined>;
  /** The file that a relative import names. */
  resolve(from: string, specifier: string): string | undefined;
  /** Computes a value once for this side. */
  once<Value>(key: string, compute: () => Value): Value;
  /** The settings files that were needed and could not be read, each with why. */
  unreadable: Map<string, string>;
}

const readers = new WeakMap<Snapshot, Reader>();

export function readerOf(snapshot: Snapshot): Reader {
  const reader = readers.get(snapshot) ?? newReader(snapshot);
  readers.set(snapshot, reader);
  return reader;
}

function newReader(snapshot: Snapshot): Reader {
  const known = new Map<string, unknown>();
  const unreadable = new Map<string, string>();
  const once = <Value>(key: string, compute: () => Value): Value => {
    if (!known.has(key)) known.set(key, compute());
    return known.get(key) as Value;
  };
  const text = async (path: string): Promise<string | undefined> => {
    const content = await snapshot.text(path);
    if (content !== undefined && content.length <= MAX_LENGTH) return content;
    if (snapshot.paths.has(path)) unreadable.set(path, "Longer than 1,000,000 characters");
    return undefined;
  };
  const parsedScript = (path: string) =>
    once(`script ${path}`, async () => {
      const content = (await snapshot.text(path)) ?? "";
      return { text: content, tree: await parseScript(path, content) };
    });
  const resolve = (from: string, specifier: string): string | undefined => {
    if (!specifier.startsWith(".")) return undefined;
    return relativeCandidates(specifier, from, [".json"]).find((it) => snapshot.paths.has(it));
  };
  const load = async (path: string) => {
    if (!SCRIPT_FILE.test(path)) return path.endsWith(".json") ? settings(path) : undefined;
    const { text: content, tree } = await parsedScript(path);
    if (!("problem" in tree)) return { text: content, tree };
    unreadable.set(path, tree.problem);
    return undefined;
  };
  const settings = async (path: string, env: Variables = {}): Promise<Setting | undefined> => {
    const content = await text(path);
    if (content === undefined) return undefined;
    const isScript = SCRIPT_FILE.test(path);
    const used = Object.entries(isScript ? env : {}).filter(
      ([name]) => name === "CI" || content.includes(name),
    );
    return once(`settings ${path} ${JSON.stringify(used)}`, async () => {
      try {
        if (!isScript) return await dataSettings(path, content);
        return bounded(await scriptSettings(path, Object.fromEntries(used), { resolve, load }));
      } catch (error) {
        if (!(error instanceof Unreadable || error instanceof RangeError)) throw error;
        unreadable.set(path, error.message);
        return undefined;
      }
    });
  };
  return {
    snapshot,
    unreadable,
    once,
    text,
    settings,
    resolve,
    has: (path) => snapshot.paths.has(path),
    async script(path) {
      const { text: content, tree } = await parsedScript(path);
      return "problem" in tree ? undefined : { text: content, tree };
    },
    python: (path) =>
      once(`python ${path}`, async () => {
        const content = (await snapshot.text(path)) ?? "";
        const tree = await parsePython(content);
        return "problem" in tree ? undefined : { text: content, tree };
      }),
  };
}

async function dataSettings(path: string, text: string): Promise<Setting> {
  if (/\.ya?ml$/.test(path)) return yamlSettings(path, text);
  if (path.endsWith(".toml")) return tomlSettings(path, text);
  if (/\.(jsonc?|eslintrc|nycrc|c8rc)$/.test(path)) {
    const isYaml = path.endsWith("rc") && !/^\s*[{/]/.test(text);
    return isYaml ? yamlSettings(path, text) : jsonSettings(path, text);
  }
  return iniSettings(path, text);
}

/** A config can share one value many times over, or hold itself, and every walk of it must end. */
function bounded(root: Setting | undefined): Setting | undefined {
  const waiting = root ? [root] : [];
  for (let count = 0, next; (next = waiting.pop()); count++) {
    if (count + waiting.length > MAX_VALUES) throw new Unreadable("Expands too far");
    for (const child of next.items ?? next.fields?.values() ?? []) waiting.push(child);
  }
  return root;
}
