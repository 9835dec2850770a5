import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Token, lexer, walkTokens } from "marked";

export interface Project {
  root: string;
  /** Each command and each of its flags, as in `proctor rooms run --variant VALUE`. */
  surface: readonly string[];
  scripts: readonly string[];
}

/** Code that starts so is a path in this repository. Under others, such as `docs`, it may be in the reader's. */
const OWN_PATH =
  /^(apps\/(cli|web\/src)|packages\/(core|score|spec|check|rooms|platform|runners|db)|workers|bin|bench|docker|infra|prisma|examples|e2e)\/[\w./[\]-]*$/;

/** A sentence for each link, path and command in a page that leads nowhere. */
export function docsProblems(page: string, project: Project): string[] {
  const problems: string[] = [];
  void walkTokens(tokensOf(join(project.root, page)), (token) => {
    if (token.type === "link" || token.type === "image")
      problems.push(...linkProblems(token.href as string, page, project));
    if (
      token.type === "codespan" &&
      OWN_PATH.test(token.text as string) &&
      !existsSync(join(project.root, token.text as string))
    )
      problems.push(`there is no ${token.text as string}`);
    const isCommands = token.type === "codespan" || (token.type === "code" && token.lang === "sh");
    const commands = isCommands
      ? (token.text as string).replace(/ +#.*/g, "").split(/\n|&&|\|/)
      : [];
    problems.push(
      ...commands.flatMap((command) => commandProblems(command.trim().split(/\s+/), project)),
    );
  });
  return problems.map((problem) => `${page}: ${problem}`);
}

function tokensOf(place: string): Token[] {
  return lexer(readFileSync(place, "utf8"));
}

function linkProblems(href: string, page: string, { root }: Project): string[] {
  if (URL.canParse(href)) return [];
  const [path = "", anchor] = href.split("#");
  const place = join(root, path === "" ? page : join(dirname(page), decodeURI(path)));
  if (!existsSync(place)) return [`the link to ${href} leads nowhere`];
  if (anchor === undefined || !place.endsWith(".md")) return [];
  const anchors = tokensOf(place).flatMap((token) =>
    token.type === "heading"
      ? (token.text as string)
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, "")
          .replaceAll(" ", "-")
      : [],
  );
  return anchors.includes(anchor) ? [] : [`the link to ${href} names no heading`];
}

function commandProblems([program, ...words]: string[], { surface, scripts }: Project): string[] {
  if (program === "npx" && words.includes("proctor"))
    return ["the package named proctor on npm is not this one"];
  if (
    program === "npm" &&
    words[0] === "run" &&
    !words.includes("-w") &&
    !scripts.includes(words[1] ?? "")
  )
    return [`there is no script ${words[1]}`];
  if (program !== "proctor" && program !== "bin/proctor") return [];

  let command = "proctor";
  const rest = [...words];
  while (surface.includes(`${command} ${rest[0]}`) && !rest[0]?.startsWith("-"))
    command += ` ${rest.shift()}`;
  const takesArguments = surface.some((line) => line.startsWith(`${command} argument `));
  if (!takesArguments && /^[a-z]/.test(rest[0] ?? ""))
    return [`there is no command ${command} ${rest[0]}`];
  // A subcommand takes its parent's flags too.
  const owners = [command, command.replace(/ \S+$/, "")];
  const isKnown = (flag: string): boolean =>
    flag === "--help" ||
    owners.some(
      (owner) => surface.includes(`${owner} ${flag}`) || surface.includes(`${owner} ${flag} VALUE`),
    );
  const flags = rest.flatMap((word) => /^\[?(--[a-z][\w-]*)/.exec(word)?.[1] ?? []);
  return flags.filter((flag) => !isKnown(flag)).map((flag) => `${command} has no ${flag}`);
}
