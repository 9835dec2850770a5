import { posix } from "node:path";
import type { Reader } from "../reading/reader.ts";
import { type Place, type Setting, at, fieldsOf, placeIn, textOf } from "../reading/setting.ts";
import { type ShellOptions, setOptions } from "../shell/failure-fate.ts";

const MANAGER_FLAGS = /^(-s|--silent|--if-present|run|run-script)$/;
const FOLDER_FLAGS = /^(-C|--dir|--prefix|--cwd)$/;
const MAKE_RULE = /^([\w./%-]+)[ \t]*:(?!=)([^\n#]*).*\n?((?:(?:\t.*|#.*|)(?:\n|$(?<=.)))*)/gm;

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

/** The scripts that a file names, such as a package's or a Makefile's. Undefined for any other file. */
export async function namedScripts(
  reader: Reader,
  path: string,
): Promise<Map<string, Script[]> | undefined> {
  const [name, folder] = [posix.basename(path), posix.dirname(path)];
  const isShell =
    name.endsWith(".sh") || /(^|\/)(\.husky|\.githooks|scripts|bin)\/[\w-]+$/.test(path);
  if (!isShell && !/^(package\.json|(GNU)?[mM]akefile|[jJ]ustfile|tox\.ini)$/.test(name))
    return undefined;
  const text = await reader.text(path);
  if (text === undefined) return new Map();
  if (isShell)
    return /^#!.*(python|node)/.test(text) ? undefined : new Map([["", [shellFile(path, text)]]]);
  if (name === "package.json")
    return new Map(
      fieldsOf(at(await reader.settings(path), "scripts")).map(([key, value]) => [
        key,
        [scriptOf(value, folder)],
      ]),
    );
  if (name !== "tox.ini")
    return makeTargets(path, name.endsWith("ustfile") ? text.replace(/^ +/gm, "\t") : text);
  const sections = fieldsOf(await reader.settings(path)).flatMap(
    ([key, section]): [string, Script[]][] => {
      const commands = at(section, "commands");
      const value = textOf(commands)
        ?.replace(/^- (.*)/gm, "$1 || true")
        .replace(/\{posargs:?([^}]*)\}/g, "$1");
      return commands ? [[key, [scriptOf({ ...commands, value }, folder, { errexit: true })]]] : [];
    },
  );
  return new Map(sections);
}

function shellFile(path: string, text: string): Script {
  // Husky runs its hooks with `sh -e`.
  const shell = { errexit: path.includes(".husky/") };
  setOptions(/^#!.*/.exec(text)?.[0].split(/\s+/) ?? [], shell);
  const folder = posix.dirname(path).replace(/(^|\/)(scripts|bin|\.husky|\.githooks)$/, "") || ".";
  return {
    text,
    folder,
    shell,
    args: [],
    addopts: [],
    placeAt: (offset) => placeIn(path, text, offset),
  };
}

/** Each line of a recipe is a shell of its own, and one that starts with `-` may fail. */
function makeTargets(path: string, text: string): Map<string, Script[]> {
  const folder = posix.dirname(path);
  const variables = new Map(
    [...text.matchAll(/^(\w+)[ \t]*[:?]?=[ \t]*(.*)/gm)].map(([, name = "", value = ""]) => [
      name,
      value,
    ]),
  );
  variables.set("MAKE", "make");
  const targets = new Map<string, Script[]>();
  for (const { 0: whole, 1: name = "", 2: needs = "", 3: recipe = "", index } of text.matchAll(
    MAKE_RULE,
  )) {
    const script = (line: string, offset: number): Script => {
      const filled = line
        .replace(/\$[({](\w+)[)}]/g, (all, key: string) => variables.get(key) ?? all)
        .replace(/^\t[@+]*/, "");
      const command = filled.startsWith("-")
        ? `{ ${filled.replace(/^[-@]+/, "")}; } || true`
        : filled;
      return {
        text: command,
        folder,
        shell: {},
        args: [],
        addopts: [],
        placeAt: () => placeIn(path, text, offset),
      };
    };
    const start = index + whole.length - recipe.length;
    const lines = [...recipe.matchAll(/^\t(?:.*\\\n)*.*/gm)].map((line) =>
      script(line[0], start + line.index),
    );
    targets.set(name, [
      ...(needs.match(/[\w./-]+/g) ?? []).map((need) => script(`make ${need}`, index)),
      ...lines,
    ]);
  }
  return targets;
}

/** The project's own scripts that a command starts. Undefined where it starts none. */
export async function scriptsCalled(
  reader: Reader,
  { words, folder, addopts }: Invocation,
): Promise<Script[] | undefined> {
  const texts = words.map((word) => textOf(word) ?? "");
  const [program = ""] = texts;
  const inFile = async (
    file: string,
    name: string,
    args: Setting[] = [],
  ): Promise<Script[] | undefined> => {
    const scripts = reader.has(file)
      ? (await reader.once(`scripts ${file}`, () => namedScripts(reader, file)))?.get(name)
      : undefined;
    return scripts?.map((script) => ({
      ...script,
      args,
      addopts,
      folder: name ? script.folder : folder,
    }));
  };
  if (program === "make" || program === "just") {
    const file = ["Makefile", "makefile", "GNUmakefile", "justfile", "Justfile"]
      .map((name) => posix.join(folder, name))
      .find((it) => reader.has(it));
    const targets = await Promise.all(
      texts
        .slice(1)
        .filter((it) => /^[\w][\w./-]*$/.test(it))
        .map((it) => inFile(file ?? "", it)),
    );
    return targets.some(Boolean) ? targets.flatMap((scripts) => scripts ?? []) : undefined;
  }
  if (!/^(npm|pnpm|yarn|bun)$/.test(program) && !(program === "vp" && texts[1] === "run"))
    return inFile(
      posix.join(
        folder,
        /^(ba|z)?sh$/.test(program)
          ? (texts.slice(1).find((it) => !it.startsWith("-")) ?? "")
          : program,
      ),
      "",
    );
  let [next, inside] = [1, folder];
  for (; MANAGER_FLAGS.test(texts[next] ?? "") || FOLDER_FLAGS.test(texts[next] ?? ""); next += 1) {
    if (FOLDER_FLAGS.test(texts[next] ?? "")) inside = posix.join(inside, texts[(next += 1)] ?? "");
  }
  const name = texts[next] === "t" ? "test" : texts[next];
  return name
    ? inFile(
        posix.join(inside, "package.json"),
        name,
        words.slice(next + 1).filter((it) => textOf(it) !== "--"),
      )
    : undefined;
}
