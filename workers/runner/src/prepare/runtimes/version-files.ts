import { posix } from "node:path";
import { RunFailure } from "@proctor/core";
import type { RepositoryFiles } from "../install-plan.ts";

/** What a repository says about a runtime's version, and where. */
export interface Wish {
  text: string;
  file: string;
}

/** The nearest of these version files, or of asdf's with a line for the tool, from a folder upwards. */
export function pinnedVersion(
  files: RepositoryFiles,
  directory: string,
  { names, tool }: { names: string[]; tool: RegExp },
): Wish | undefined {
  const linesOf = (file: string): string[] =>
    (files.read(file) ?? "")
      .split(/[\r\n]/)
      .map((line) => line.replace(/#.*/, "").trim().toLowerCase());
  for (const file of names.map((name) => posix.join(directory, name))) {
    const text = linesOf(file).find(Boolean);
    if (text) return { text, file };
  }
  const file = posix.join(directory, ".tool-versions");
  const text = linesOf(file)
    .map((line) => line.split(/\s+/))
    .find(([name = ""]) => tool.test(name))?.[1];
  if (text) return { text, file };
  return directory === "."
    ? undefined
    : pinnedVersion(files, posix.dirname(directory), { names, tool });
}

/** The usual version if it suits, or else the suitable one nearest to it. */
export function chooseVersion(
  { name, offered, usual }: { name: string; offered: string[]; usual: string },
  { text, file }: Wish,
  suits: (version: string) => boolean,
): string {
  const distance = (version: string): number =>
    Math.abs(offered.indexOf(version) - offered.indexOf(usual));
  const [version] = offered.filter(suits).sort((a, b) => distance(a) - distance(b));
  if (version) return version;
  throw new RunFailure({
    kind: "install-failed",
    message: `${file} asks for ${name} ${text.slice(0, 100)}, which Proctor cannot provide.`,
    advice: `Ask for one of ${offered.join(", ")}.`,
  });
}
