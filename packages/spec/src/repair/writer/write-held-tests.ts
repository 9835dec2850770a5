import type { Criterion, Example, TestStage } from "@proctor/core";
import { blocksIn } from "@proctor/models/edits";
import { renderTests } from "../../examples/render/render-tests.ts";
import type { TestPlace } from "../../examples/style/test-style.ts";
import type { Code } from "../coder/definitions.ts";
import { filesToShow } from "../coder/excerpts.ts";
import type { Reply } from "../journal.ts";
import { linesOf, twoForms } from "../judging/held-tests.ts";
import type { Run } from "../run.ts";
import { readTestSource } from "../test-source/read-test-source.ts";
import { fileOpening } from "./file-opening.ts";
import { type Vetted, vetTests } from "./vet-tests.ts";
import { criteriaPrompt, unitPrompt } from "./writer-prompt.ts";

const TRIES = 3;
const MOST_AT_ONCE = 15;
const MOST_SETBACKS = 15;

export async function writeExampleTests(run: Run): Promise<void> {
  const { brief, criteria } = run.options.task;
  const examples = criteria.flatMap(({ number, example }) =>
    example ? { ...example, id: `${number}` } : [],
  );
  if (examples.length === 0) return;
  const place = await run.examiner.place("examples");
  const { text, tests } = await renderTests(examples, place);
  const source = await readTestSource(place.path, text, brief);
  const forms = "problem" in source ? undefined : await twoForms(source, brief);
  // The test agent is asked for whatever is left.
  if (!forms || tests.length === 0) return;

  const backing = new Map<number, number[]>();
  const examplesOf = new Map<number, Example>();
  for (const test of forms.source.cases) {
    const [line] = linesOf(forms.source, test);
    const ids = tests.filter(({ firstLine }) => firstLine === line).map(({ id }) => id);
    const example = examples.find(({ id }) => ids.includes(id));
    backing.set(test.number, ids.map(Number));
    if (example) examplesOf.set(test.number, example);
  }
  run.examiner.hold({ ...forms, stage: "examples", text, criteria: backing, examples: examplesOf });
}

/** Asks again for the criteria that are left without a test, and says why. */
export async function writeCriteriaTests(run: Run): Promise<void> {
  const { brief, criteria } = run.options.task;
  const untested = (among: readonly Criterion[]): Criterion[] => {
    const tested = run.examiner.held.flatMap((file) => [...file.criteria.values()].flat());
    return among.filter(({ number }) => !tested.includes(number));
  };
  const waiting = untested(criteria);
  while (waiting.length > 0) {
    let batch = waiting.splice(0, MOST_AT_ONCE);
    let setbacks: string[] = [];
    for (let tries = 0; tries < TRIES && batch.length > 0; tries += 1) {
      run.say(`Writing tests for ${batch.length} of the criteria, without the code`);
      const place = await run.examiner.place("criteria");
      const reply = await run.journal.ask("tests", criteriaPrompt(brief, batch, place, setbacks));
      const { rejected } = await takeReply(run, reply, place, "criteria", batch);
      batch = untested(batch);
      const whyNot = ({ number }: Criterion) =>
        rejected.find((it) => it.criteria.includes(number) || it.name === place.path);
      for (const criterion of batch) {
        const reason = whyNot(criterion)?.reason ?? "No test has a comment with its number.";
        run.untested.set(criterion.number, reason);
      }
      const silent = batch.filter((it) => !whyNot(it));
      setbacks = [
        ...setbacksOf(rejected),
        ...silent.map(({ number }) => `No test had the comment "criterion ${number}" above it.`),
      ];
    }
  }
}

export async function writeUnitTests(run: Run, code: Code): Promise<void> {
  const place = await run.examiner.place("unit");
  const files = await filesToShow(code, []);
  const { instructions, prompt } = unitPrompt(run.options.task.brief, [], place, ["_"]);
  for (const text of [instructions, prompt, ...files.map((it) => it.text ?? "")])
    run.secrets.allow(text);
  let setbacks: string[] = [];
  for (let tries = 0; tries < TRIES; tries += 1) {
    run.say("Writing unit tests, with sight of the code");
    const reply = await run.journal.ask(
      "unit",
      unitPrompt(run.options.task.brief, files, place, setbacks),
    );
    const { file, rejected } = await takeReply(run, reply, place, "unit", []);
    if (file) return;
    setbacks = [...new Set(rejected.map(({ reason }) => reason))]
      .filter((reason) => run.secrets.leaksIn(reason).length === 0)
      .slice(0, MOST_SETBACKS);
  }
  run.notes.push("No unit test was written that can fail.");
}

function setbacksOf(rejected: Vetted["rejected"]): string[] {
  return rejected
    .slice(0, MOST_SETBACKS)
    .map(({ name, reason }) => `${name.slice(0, 100)}: ${reason}`);
}

async function takeReply(
  run: Run,
  { text: reply, isCutOff }: Reply,
  place: TestPlace,
  stage: TestStage,
  asked: readonly Criterion[],
): Promise<Vetted> {
  const { brief, criteria } = run.options.task;
  const { path } = place;
  const longest = blocksIn(reply).toSorted((a, b) => b.code.length - a.code.length)[0]?.code;
  const text = await withImports(longest ?? reply, run, place);
  run.say("Checking that each test can fail");
  const task = { brief, criteria: stage === "unit" ? [] : criteria };
  const vetted: Vetted = isCutOff
    ? {
        file: undefined,
        rejected: [
          { name: path, reason: "The reply was cut off. Write fewer tests.", criteria: [] },
        ],
      }
    : await vetTests({ path, text, stage }, task, (files) => run.examiner.tryAlone(files));
  run.rejectedTests.push(...vetted.rejected.map(({ name, reason }) => ({ name, stage, reason })));
  const { file } = vetted;
  if (!file) return vetted;
  // Asked about one criterion alone, a model may well leave its number out.
  const isTagged = [...file.criteria.values()].flat().length > 0;
  const only = asked.length === 1 && !isTagged ? asked.map(({ number }) => number) : undefined;
  const backing = new Map([...file.criteria].map(([number, cited]) => [number, only ?? cited]));
  run.examiner.hold({
    ...file,
    criteria: backing,
    text: file.text.replaceAll("\n", place.style.lineEnd),
  });
  return vetted;
}

/** Small models leave imports out. */
async function withImports(text: string, run: Run, place: TestPlace): Promise<string> {
  const { brief } = run.options.task;
  const source = await readTestSource(place.path, text, brief);
  if ("problem" in source) return text;
  const { runner, subject } = fileOpening(brief, place);
  const lacksRunner = source.isPython
    ? text.includes("pytest.") && !/^import .*\bpytest\b/m.test(text)
    : !/["'](vitest|@jest\/globals)["']/.test(text);
  const prelude = place.style.runner === "pytest" ? place.style.prelude : [];
  const rest =
    source.subjectImports.length === 0 ? subject : prelude.filter((it) => !text.includes(it));
  return [...(lacksRunner ? runner : []), ...rest, text].join("\n");
}
