import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Exchange, type Language, type TestError, proofLines, readTask } from "@proctor/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { coderPrompt, fixedWording } from "../coder/coder-prompt.ts";
import { briefIn, criteriaOf, formsOf } from "../fixtures/parking.ts";
import { describeFailure } from "../judging/describe-failure.ts";
import { Audit } from "./audit.ts";
import { WITHHELD, screen } from "./screen.ts";
import { Secrets } from "./secrets.ts";

const RUNS = { seed: 7, numRuns: 60 };
const MARK = /zq[a-z]{4}/i;

/** A sentence in which every word is marked. */
const marked = fc
  .array(fc.stringMatching(/^zq[a-z]{4}$/), { minLength: 3, maxLength: 12 })
  .map((words) => words.join(" "));

const DISGUISES: ((text: string) => string)[] = [
  (text) => text,
  (text) => text.toUpperCase(),
  (text) => JSON.stringify(text.replaceAll(" ", "\n")),
  (text) => `Traceback (most recent call last):\n  File "x", line 3\n    ${text}\nValueError`,
  (text) => text.split("").reverse().join(""),
  (text) => text.split("").join("."),
  (text) => Buffer.from(text).toString("base64"),
  (text) => Buffer.from(text).toString("hex"),
  (text) => [...Buffer.from(text)].join(", "),
];

function markedTest(language: Language, [criterion, name, remark, message]: string[]): string {
  const word = name.replaceAll(" ", "_");
  return language === "python"
    ? `# ${criterion}\ndef test_${word}():\n    """${remark}"""\n    ${word} = fee(10)  # ${remark}\n    assert ${word} == 0, f"${message}"`
    : `/* ${criterion} */\ntest("${name}", () => {\n  // ${remark}\n  const ${word} = fee(10); /** ${remark} */\n  expect(${word}, "${message}").toBe(0);\n});`;
}

const suite = fc.record({
  language: fc.constantFrom<Language>("python", "typescript"),
  texts: fc.tuple(marked, marked, marked, marked),
});

test("a stripped test holds no criterion, name, comment or message, and keeps its lines", () =>
  fc.assert(
    fc.asyncProperty(suite, async ({ language, texts }) => {
      const { source, bare } = await formsOf(language, markedTest(language, texts));
      expect(bare.text).not.toMatch(MARK);
      expect(bare.text.split("\n")).toHaveLength(source.text.split("\n").length);
    }),
    RUNS,
  ));

test("what the coder's code finds and raises or returns is withheld, and the call still gets through", () =>
  fc.assert(
    fc.asyncProperty(
      suite,
      fc.nat(5),
      fc.constantFrom(...DISGUISES),
      fc.constantFrom("name", "message", "actual"),
      async ({ language, texts }, which, disguise, field) => {
        const brief = briefIn(language);
        const { source, bare } = await formsOf(language, markedTest(language, texts));
        const secrets = new Secrets(criteriaOf(texts[0]));
        secrets.addTests(source, bare);
        const [criterion, name, ...remarks] = texts;
        const found = [
          criterion,
          language === "python" ? `test ${name}` : name,
          ...remarks,
          source.text,
          bare.text,
        ][which];
        const frames = [
          { file: bare.path, line: 6 },
          ...(field === "actual" ? [] : [{ file: brief.path, line: 1 }]),
        ];
        const error: TestError = { name: "Error", message: "", frames, [field]: disguise(found) };

        const code = new Map([[brief.path, "pass"]]);
        const failure = screen(
          describeFailure({ error, bare, test: bare.cases[0] }, code, language),
          secrets,
        );
        const { prompt } = coderPrompt({
          brief,
          attempt: 1,
          files: [],
          failures: [failure],
          mended: [],
        });
        expect(failure.call).toBe("fee(10)");
        expect(failure.actual).toMatch(/^((raises|throws) Error: )?\[withheld\]$/);
        expect(prompt).not.toMatch(MARK);
      },
    ),
    { ...RUNS, numRuns: 150 },
  ));

test("a criterion in a task's comments, or behind an anchor, does not reach the coder's prompt", () =>
  fc.assert(
    fc.property(marked, fc.constantFrom("comment", "alias", "anchor"), (criterion, how) => {
      const text = [
        `# ${criterion}`,
        "task_id: PARKING",
        "seed: { implementation: parking.py }",
        "interface: { module: parking, integration_functions: ['fee(minutes)'] }",
        ...(how === "anchor" ? [`requirements: [Prices stays., &rule ${criterion}]`] : []),
        `acceptance_criteria:\n  #? ${criterion}\n  - ${how === "anchor" ? "*rule" : `&rule ${criterion}`}`,
        ...(how === "alias" ? ["requirements: [Prices stays., *rule]"] : []),
        ...(how === "comment" ? [`requirements:\n  - Prices stays. # ${criterion}`] : []),
      ].join("\n");
      const { task, problems } = readTask(text);
      if (!task) {
        expect(problems.map(({ message }) => message).join()).toMatch(/anchor|alias/i);
        return;
      }
      expect(task.criteria[0].text).toBe(criterion);
      const view = { brief: task.brief, attempt: 1, files: [], failures: [], mended: [] };
      expect(coderPrompt(view).prompt).not.toMatch(MARK);
    }),
    RUNS,
  ));

const FREE = "A stay of ten minutes or less is free of charge";

function call(prompt: string, reply = ""): Exchange {
  return { role: "coder", instructions: "", prompt, reply } as Exchange;
}

test("a prompt with five words of a criterion is not sent, and one that was sent breaks the proof", () => {
  const criteria = criteriaOf(FREE);
  const audit = new Audit(new Secrets(criteria));
  const lines = () =>
    proofLines({
      criteria,
      proof: { ...audit.proof(), alreadyVisible: [], shownAsFailures: [] },
    } as never);
  const leaking = call("actual: TEN minutes, or less is");

  audit.admit("tests", leaking);
  expect(() => audit.admit("coder", leaking)).toThrow("was not sent");
  expect(() => audit.admit("unit", leaking)).toThrow("was not sent");
  expect(audit.proof().holds).toBe(true);
  audit.record(0, leaking);
  expect(audit.proof().holds).toBe(false);
  expect(lines()[0]).toMatch(/^The coder was not kept blind/);
  expect(lines()).toContain('Call 1 held words of criterion 1: "ten minutes or less is".');
});

test("words that the coder wrote first, or that every prompt has, are no leak", () => {
  const secrets = new Secrets(criteriaOf(FREE, "Both of the same calls fail in the same way"));
  const audit = new Audit(secrets);
  for (const text of fixedWording(briefIn("python"))) secrets.allow(text);
  audit.record(0, call("", `# ${FREE}`));
  audit.record(1, call(`# ${FREE}\nIt was applied, and the same calls fail in the same way.`));
  expect(audit.proof()).toMatchObject({ holds: true, leaks: [] });
});

test("values that a criterion quotes, or that a test is named after, are shown, and long ones are capped", async () => {
  const secrets = new Secrets(criteriaOf(`The error says "the stay must not be negative"`));
  const { source, bare } = await formsOf(
    "typescript",
    `it("throws RangeError", () => expect(() => fee(-1)).toThrow(RangeError));`,
  );
  secrets.addTests(source, bare);
  const shown = {
    call: "fee(-1)",
    expected: "throws RangeError",
    actual: "the stay must not be negative",
    places: [],
  };
  expect(screen(shown, secrets)).toEqual(shown);
  expect(screen({ ...shown, actual: "7".repeat(2000) }, secrets).actual).toHaveLength(303);
  expect(screen({ ...shown, actual: `the error says ${shown.actual}` }, secrets).actual).toBe(
    WITHHELD,
  );
});

test("the code that builds the coder's prompt imports nothing that holds a criterion or a test", () => {
  const folder = join(import.meta.dirname, "../coder");
  const imported = readdirSync(folder)
    .filter((name) => !name.endsWith(".test.ts"))
    .flatMap((name) => [
      ...readFileSync(join(folder, name), "utf8").matchAll(
        /import (?:type )?\{([^}]*)\} from "(.*)"/g,
      ),
    ])
    .filter(([, , from]) => !/^(\.\/|node:path$|@proctor\/syntax$)/.test(from))
    .flatMap(([, names]) => names.split(",").map((name) => name.replace("type ", "").trim()));
  const ofEdits = ["EDIT_FORM", "Edit", "Refused", "fenced", "replaceLines"];
  expect(new Set(imported)).toEqual(new Set(["Brief", "ScreenedFailure", "changed", ...ofEdits]));
});
