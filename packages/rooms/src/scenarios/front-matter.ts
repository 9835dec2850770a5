import { TomlError, parse as parseToml } from "smol-toml";
import { YAMLParseError, parse as parseYaml } from "yaml";
import type { Remarker } from "./scenario.ts";

const PARSERS = new Map<string, (text: string) => unknown>([
  ["+++", (text) => parseToml(text)],
  ["---", (text) => parseYaml(text, { logLevel: "error" }) as unknown],
]);

/** TOML between `+++` lines, or YAML between `---` lines. `end` is the index of the line after it. */
export function readFrontMatter(
  lines: readonly string[],
  remark: Remarker,
): { meta: Record<string, unknown>; end: number } | undefined {
  const start = Math.max(
    0,
    lines.findIndex((line) => line.trim() !== ""),
  );
  const fence = lines[start]?.trim() ?? "";
  const parse = PARSERS.get(fence);
  if (!parse) {
    remark(start + 1, 'It must start with front matter: a line of +++, title = "…" and +++ again.');
    return undefined;
  }
  const last = lines.findIndex((line, at) => at > start && line.trimEnd() === fence);
  if (last < 0) {
    remark(start + 1, `The front matter is never closed by a line of ${fence}.`);
    return undefined;
  }
  try {
    const data = parse(lines.slice(start + 1, last).join("\n"));
    if (typeof data !== "string") return { meta: { ...(data as object) }, end: last + 1 };
    remark(
      start + 2,
      'Between --- lines it is YAML, as in title: "…". TOML goes between +++ lines.',
    );
  } catch (error) {
    const [reason] = (error as Error).message.split("\n");
    remark(start + 1 + lineOf(error), `The front matter cannot be read. ${reason}`);
  }
  return undefined;
}

function lineOf(error: unknown): number {
  if (error instanceof TomlError) return error.line;
  return (error instanceof YAMLParseError && error.linePos?.[0].line) || 1;
}
