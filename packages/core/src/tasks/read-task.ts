import { NOT_UTF8, isGarbled, splitLines } from "../config/saved-lines.ts";
import { questionIdIn } from "./notes/question-note.ts";
import { declaredNames } from "./outcomes/declared-names.ts";
import { readBrief } from "./read-brief.ts";
import { readEntries } from "./read-entries.ts";
import { MAX_TASK_LENGTH } from "./task-places.ts";
import { type TaskProblem, type TaskReading, errorAt, warningAt } from "./task-reading.ts";
import type { Brief } from "./task.ts";
import { strictYaml } from "./text/strict-yaml.ts";
import { CRITERIA, readFields } from "./text/task-fields.ts";
import { noteIn, sectionsOf } from "./text/task-lines.ts";
import { typedText } from "./text/typed-text.ts";
import { weakCriteria } from "./warnings/weak-criteria.ts";
import { withholdCriteria } from "./warnings/withhold-criteria.ts";

const MOST_PROBLEMS = 200;
const NAME_KEYS = [
  "inputs",
  "outputs",
  "seed.implementation",
  "interface.file",
  "interface.module",
];
const CRITERIA_KEY = /^[\s\-"']*acceptance[_ -]criteria["']?\s*:/i;

/**
 * Reads the text of a task file. It never throws: what is wrong is listed by line. `fromCode` fills
 * in what the file leaves open about its module.
 */
export function readTask(
  text: string,
  fromCode?: Pick<Brief, "module" | "signatures">,
): TaskReading {
  if (text.length > MAX_TASK_LENGTH) {
    return refused(
      [],
      [errorAt(1, `The file is longer than ${MAX_TASK_LENGTH} characters. Split the task.`)],
    );
  }
  const lines = splitLines(text);
  const garbled = lines.findIndex(isGarbled);
  if (garbled >= 0) return refused(lines, [errorAt(garbled + 1, NOT_UTF8)]);

  const problems = misplacedCriteria(lines);
  const yaml = strictYaml(lines);
  const fields = readFields(yaml.text, problems);
  if (fields.size === 0)
    return refused(lines, problems.length > 0 ? problems : [errorAt(1, "The file holds no task.")]);

  const { prose, seedTests, isModuleGuessed, ...facts } = readBrief(fields, problems);
  if (fromCode && isModuleGuessed) facts.module = fromCode.module;
  if (fromCode && prose.signatures.length === 0) {
    const line = fields.get("interface")?.line ?? 1;
    prose.signatures = fromCode.signatures.map((signature) => ({ text: signature, line }));
  }
  const scope = { ...facts, declared: declaredNames(prose.signatures.map((each) => each.text)) };
  const entries = readEntries(
    lines,
    fields.get(CRITERIA) ?? { line: 0, values: [] },
    scope,
    problems,
  );
  const sentences = entries.filter(({ criterion }) => criterion && !criterion.example);
  for (const { line } of [...prose.requirements, ...sentences]) {
    const comment = yaml.doubtfulComments.get(line);
    const advice = "If it is part of the text, put the text in quotes.";
    if (comment) problems.push(warningAt(line, `"${comment}" is read as a comment. ${advice}`));
  }
  problems.push(...weakCriteria(entries, prose.signatures, scope));
  const names = NAME_KEYS.flatMap((key) => fields.get(key)?.values ?? []);
  const { description, exampleCalls, ...lists } = withholdCriteria(
    prose,
    names,
    entries,
    lines,
    problems,
  );

  const brief = {
    ...facts,
    ...lists,
    description: description[0] ?? "",
    ...(exampleCalls.length > 0 && { exampleCalls }),
  };
  const criteria = entries.flatMap(({ criterion }) => criterion ?? []);
  const hasError = problems.some(({ severity }) => severity === "error");
  return {
    task: hasError ? undefined : { brief, criteria },
    identity: { id: facts.id, path: facts.path, isFresh: facts.isFresh },
    entries,
    problems: inOrder(problems),
    seedTests,
    isModuleGuessed,
  };
}

/** A slip in indentation, or a deleted key, would make the criteria part of what the coder reads. */
function misplacedCriteria(lines: readonly string[]): TaskProblem[] {
  const sections = sectionsOf(lines);
  if (lines.slice(0, sections[0]?.first).some((line) => line.startsWith("{"))) return [];
  const keys = new Map(sections.map(({ first, key }) => [first, key]));
  const problems: TaskProblem[] = [];
  let key: string | undefined;
  for (const [at, line] of lines.entries()) {
    key = keys.get(at) ?? key;
    if (key === CRITERIA) continue;
    if (CRITERIA_KEY.test(line) || /^\s*#\s*acceptance_criteria:\s*$/.test(line)) {
      problems.push(
        errorAt(
          at + 1,
          `${CRITERIA} has to start its line, or the coder would read the criteria as part of ${key ?? "the task"}.`,
        ),
      );
    } else if (questionIdIn(noteIn(line) ?? "")) {
      problems.push(
        errorAt(
          at + 1,
          `This question is not under ${CRITERIA}, so the coder would read its answer. Move it there.`,
        ),
      );
    }
  }
  return problems;
}

/** Even a file that does not parse is found by its module's path, so that its errors can be shown. */
function refused(lines: readonly string[], problems: TaskProblem[]): TaskReading {
  const valueOf = (key: RegExp): string | undefined => {
    const line = lines.find((each) => key.test(each));
    return line && typedText([line.replace(key, "")]).text;
  };
  const id = valueOf(/^task_id:/i);
  const seed = valueOf(/^\s+implementation:/i);
  const path = seed ?? valueOf(/^\s+file:/i);
  const identity = { ...(id && { id }), ...(path && { path, isFresh: seed === undefined }) };
  return {
    task: undefined,
    identity,
    entries: [],
    problems: inOrder(problems),
    seedTests: [],
    isModuleGuessed: false,
  };
}

/** Errors are the last to be left out. */
function inOrder(problems: readonly TaskProblem[]): TaskProblem[] {
  return problems
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MOST_PROBLEMS)
    .sort((a, b) => a.line - b.line);
}
