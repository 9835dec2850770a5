import { posix } from "node:path";
import type { Reader } from "../reading/reader.ts";
import { type Place, type Setting, textOf } from "../reading/setting.ts";
import type { RunnerName } from "../runners/suite.ts";
import { type Fate, failureFate } from "../shell/failure-fate.ts";
import { type Command, type Shell, parseShell } from "../shell/parse-shell.ts";
import { shellWords } from "../shell/shell-tokens.ts";
import { type Options, optionsOf } from "./options.ts";
import { scriptsCalled } from "./scripts-called.ts";
import type { Invocation, Script } from "./scripts.ts";

const DEEPEST = 6;
/** What only starts the program that follows it. */
const LAUNCHER =
  /^(?:\w+=\S*|cross-env|env|time|exec|sudo|xvfb-run(?: -a)?|timeout \S+|npx(?: -\S+)*|bunx|docker(?:[ -]compose)?(?: \S+)*? (?:run|exec)(?: \S+)*?(?= (?:npx|npm|pnpm|yarn|uv|poetry|python|pytest) )|c8|nyc|dotenv(?: \S+)*? --|(?:pnpm|yarn|npm|vp|mise) (?:exec|dlx|x)(?: --)?|(?:uv|poetry|pdm|pipenv|hatch|rye|pixi) run(?: --(?:with|python|group|extra) \S+| -\S+)*|(?:\S*\/)?python[\d.]*(?: -[IubW]\S*)* -m|coverage run(?: --?[a-ln-z]\S*)* -m|node(?!(?: --\S+)* --test )(?: --\S+)*) /;
const OTHER_RUNNERS =
  /^(tox|nox|unittest|mocha|ava|node(?: --\S+)* --test|cypress run|(?:turbo|nx|lerna)(?: run| run-many)?(?: -t)? test\S*)(?: |$)/;
const FATES: Fate[] = ["fails", "retried", "ignored", "unreached"];

/** A command that runs tests. */
export interface TestRun {
  /** The runner, or else the command itself, where it cannot be followed to one. */
  tool: string;
  runner?: RunnerName;
  folder: string;
  options: Options;
  /** What becomes of its failure, and where that is decided. */
  fate: Fate;
  fatePlace: Place;
  place: Place;
}

/** A failure counts no more than the laxest of the things around it lets it. */
export function withFate(run: TestRun, fate: Fate, fatePlace: Place): TestRun {
  return FATES.indexOf(fate) > FATES.indexOf(run.fate) ? { ...run, fate, fatePlace } : run;
}

/** The tests that a script runs, through the package scripts, Make targets and shell files that it calls. */
export async function testRunsIn(reader: Reader, script: Script, depth = 0): Promise<TestRun[]> {
  const shell = parseShell(script.text);
  const commands = commandsIn(shell);
  const runs: TestRun[] = [];
  const retried: Command[] = [];
  let { folder } = script;
  for (const command of commands) {
    const place = (): Place => script.placeAt(command.start);
    const given = command.words.map(({ text }): Setting => ({ place, value: text }));
    const words = launched(command === commands.at(-1) ? [...given, ...script.args] : given);
    const [name, target] = words.map(textOf);
    if (name === "cd" && target && !target.includes("$")) folder = posix.join(folder, target);
    const extra = given.flatMap(
      (word) => /^PYTEST_ADDOPTS=(.*)/s.exec(textOf(word) ?? "")?.[1] ?? [],
    );
    const addopts = [
      ...script.addopts,
      ...extra.flatMap(shellWords).map((value) => ({ place, value })),
    ];
    const inner = await runsOf(reader, { words, folder, addopts, place }, depth);
    if (inner.length === 0 || retried.some((first) => sameWords(first, command))) continue;
    const fate = failureFate(shell, command, script.shell, (other) => sameWords(other, command));
    if (fate === "retried") retried.push(command);
    for (const run of inner) runs.push(withFate(run, fate, place()));
  }
  return runs;
}

async function runsOf(reader: Reader, call: Invocation, depth: number): Promise<TestRun[]> {
  const { words, folder, addopts } = call;
  const run = (tool: string, runner?: RunnerName, args: Setting[] = []): TestRun[] => {
    const place = call.place();
    return [
      {
        tool,
        runner,
        folder,
        options: optionsOf(runner ?? "jest", args),
        fate: "fails",
        fatePlace: place,
        place,
      },
    ];
  };
  const called = depth < DEEPEST ? await scriptsCalled(reader, call) : undefined;
  if (called)
    return (
      await Promise.all(called.map((script) => testRunsIn(reader, script, depth + 1)))
    ).flat();

  const texts = words.map((word) => textOf(word) ?? "");
  const skip = /^(pnpm|yarn)$/.test(texts[0] ?? "") ? 1 : 0;
  const [program = "", verb = ""] = texts.slice(skip);
  const name = posix.basename(program).replace(/\.[cm]?js$/, "");
  const args = words.slice(skip + 1);
  if (/^py\.?test$/.test(name)) return run("pytest", "pytest", [...addopts, ...args]);
  if (name === "jest") return run(name, name, args);
  if (name === "playwright") return verb === "test" ? run(name, name, args.slice(1)) : [];
  // Vite+ runs Vitest.
  if (name === "vp" && verb === "test")
    return run("vitest", "vitest", args.slice(texts[2] === "run" ? 2 : 1));
  if (name === "vitest")
    return /^(list|bench|init)$/.test(verb)
      ? []
      : run(name, name, args.slice(Number(/^(run|watch|dev)$/.test(verb))));
  const line = texts.join(" ");
  const isChecking = name === "proctor" && / check( |$)/.test(line);
  if (isChecking) return line.includes("--gates") ? [] : run("proctor check");
  const other = OTHER_RUNNERS.exec(texts.slice(skip).join(" "))?.[1];
  if (other) return run(other);
  const script = /^(?:npm|pnpm|yarn|bun|vp|make|just|task)\b.*? ((?:test|e2e)[\w:-]*)(?: |$)/.exec(
    line,
  )?.[1];
  const rest = words.slice(texts.indexOf(script ?? "") + 1);
  return script ? run(script, undefined, texts[0] === "make" ? [] : rest) : [];
}

function launched(words: Setting[]): Setting[] {
  const line = `${words.map((word) => textOf(word)?.replace(/\s/g, "_")).join(" ")} `;
  const count = LAUNCHER.exec(line)?.[0].split(" ").length;
  return count ? launched(words.slice(count - 1)) : words;
}

function commandsIn(node: Shell): Command[] {
  if (node.type !== "command") return node.parts.flatMap(commandsIn);
  return node.words.length > 0 ? [node] : [];
}

function sameWords(a: Command, b: Command): boolean {
  return a.words.slice(0, 2).every(({ text }, at) => text === b.words[at]?.text);
}
