import { posix } from "node:path";
import type { Reader } from "../reading/reader.ts";
import { type Setting, textOf } from "../reading/setting.ts";
import { namedScripts } from "./named-scripts.ts";
import type { Invocation, Script } from "./scripts.ts";

const MANAGER_FLAGS = /^(-s|--silent|--if-present|run|run-script)$/;
const FOLDER_FLAGS = /^(-C|--dir|--prefix|--cwd)$/;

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
