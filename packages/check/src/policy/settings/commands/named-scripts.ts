import { posix } from "node:path";
import type { Reader } from "../reading/reader.ts";
import { at, fieldsOf, placeIn, textOf } from "../reading/setting.ts";
import { setOptions } from "../shell/failure-fate.ts";
import { type Script, scriptOf } from "./scripts.ts";

const MAKE_RULE = /^([\w./%-]+)[ \t]*:(?!=)([^\n#]*).*\n?((?:(?:\t.*|#.*|)(?:\n|$(?<=.)))*)/gm;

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
