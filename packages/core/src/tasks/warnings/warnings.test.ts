import { expect, test } from "vitest";
import { addToTask } from "../add-to-task.ts";
import { QUESTION, problemsIn, taskWith } from "../fixtures/tasks.ts";
import { readTask } from "../read-task.ts";
import { valuesIn, wordsOf } from "./words.ts";

const requirementsOf = (text) => readTask(text).task.brief.requirements;

test("words keep a number's sign and fraction, and comparisons", () => {
  expect(wordsOf("Ｆee(-1.25) <= a-2, != -b > 3.")).toEqual([
    "fee",
    "-1.25",
    "<=",
    "a",
    "2",
    "!=",
    "b",
    ">",
    "3",
  ]);
  expect(wordsOf("…")).toEqual([]);
});

test("values are numbers and quoted strings, but no part of a name", () => {
  expect(valuesIn(`it's "a b" or 'cd', -10.25 and 7, not v2 or 3rd`)).toEqual([
    "a b",
    "cd",
    "-10.25",
    "7",
  ]);
});

test.each([
  "appropriate",
  "appropriately",
  "reasonably",
  "sensible",
  "proper",
  "Correct",
  "graceful",
  "efficient",
  "robust",
  "work",
  "as expected",
])("%j is vague", (word) =>
  expect(problemsIn(taskWith(`- Stays ${word}`))).toEqual([
    expect.stringContaining(`This is vague: "${word}"`),
  ]),
);

test.each([
  "Large stays raise",
  "Large stays throw",
  "Large stays equal small ones",
  "Large stays are EMPTY",
  "A large fee > a small fee",
  "Large stays go by 'day'",
  "Fireworks go on breakfasts",
  "zone(large()) returns zone(small())",
  "zone(large()) returns None",
  "A len(stay) is capped",
  "cap(fee(minutes)) is capped",
  "The meter.read() is capped",
  "All box(es) are capped",
])("%j is neither vague nor unreachable", (criterion) =>
  expect(problemsIn(taskWith(`- ${criterion}`))).toEqual([]),
);

test("an option's number is no value, and a question's own call is never unreachable", () => {
  const question = { ...QUESTION, call: { ...QUESTION.call, expression: "cap(720)" } };
  const text = addToTask(taskWith("- a"), {
    questions: [question],
    answers: [{ to: 2, answer: { sentence: "works" } }],
  });
  expect(problemsIn(text)).toEqual([expect.stringContaining("This is vague")]);
});

test("nothing is unreachable where the interface lists nothing", () => {
  expect(
    problemsIn(taskWith("- cap(1) returns 0").replace(/.*integration_functions.*\n/, "")),
  ).toEqual([]);
});

test("each outcome that disagrees is set against the first", () => {
  expect(
    problemsIn(taskWith("- fee(1) is 0\n- fee(1) is 5\n- fee(1) is 6")).map((problem) =>
      problem.slice(0, 19),
    ),
  ).toEqual(["12 warning: Line 11", "13 warning: Line 11"]);
});

test.each([
  ["Nights are free", "Be fair! Nights are free? Be kind.", ["Be fair! Be kind."]],
  ["Nights are free", '"Be fair\\nNights are free"', ["Be fair"]],
  ["Nights are free", '"Be fair  # Nights are free"', ["Be fair"]],
  ["Nights are free", "Be fair. Nights. Are free.", []],
  ["Nights are free", "Fortnights are freezing", ["Fortnights are freezing"]],
  ["Nights free", "Nights free", ["Nights free"]],
  ["夜間の駐車料金は常に無料です", "夜間の駐車料金は常に無料です", []],
  ["++++++++++++", "'...'", ["..."]],
])("with the criterion %j, the coder reads %j as %j", (criterion, requirement, read) => {
  expect(requirementsOf(taskWith(`- ${criterion}`, requirement))).toEqual(read);
});

test.each([
  [QUESTION.outcomes[0], "So fee(720) returns 2400"],
  [{ sentence: "charges the cap" }, "It charges the cap"],
])("the answer %j is withheld even without its set-up", (answer, requirement) => {
  const question = { ...QUESTION, call: { ...QUESTION.call, setup: ["open_gate()"] } };
  expect(
    requirementsOf(
      addToTask(taskWith("- a", requirement), {
        questions: [question],
        answers: [{ to: 2, answer }],
      }),
    ),
  ).toEqual([]);
});

test.each([
  ["Vans park free after dusk", "After dusk vans park", true],
  ["Vans park free after dusk", "Vans park after noon", false],
  ["The vans must park for free", "Free park vans", true],
  ["The vans are free", "Free vans", false],
  ["Vans park free after -5", "After dusk vans park free", false],
  ["Vans park free near b2", "Near us vans park free", true],
])("%j is restated by %j: %s", (criterion, rule, isNear) => {
  const text = taskWith(`- ${criterion}`, rule)
    .replace("Prices stays.", rule)
    .replace("zone(code)", rule);
  const warnings = isNear
    ? [2, 9].map((line) =>
        expect.stringContaining(`${line} warning: This comes close to criterion 1 (line 11)`),
      )
    : [];
  expect(problemsIn(text)).toEqual(warnings);
  expect(requirementsOf(text)).toEqual([rule]);
});

test.each([
  ["inputs: [vans park free]", ["12 error"]],
  ["inputs: [vans/park/free]", []],
  ["# Free, vans park", ["12 warning"]],
  ["task_name: a  # vans park free", ["12 warning"]],
  ['# "vans park free"', ["12 warning"]],
  ["# vans\n\n# park free", []],
  ['remark: "a # vans park free" ', ["12 warning"]],
  ["task_name: a #? vans park free", []],
])("a criterion's words in %j give %j", (more, problems) => {
  expect(
    problemsIn(`${taskWith("- Vans park free")}${more}\n`).map((problem) => problem.split(":")[0]),
  ).toEqual(problems);
});

test.each([
  ['"parking.py"', "vans park free.py"],
  ["  module:", "  file: vans park free.py\n  module:"],
])("a path in place of %s may not hold a criterion", (was, now) => {
  expect(problemsIn(taskWith("- Vans park free").replace(was, now)).join()).toContain(
    "error: This takes a name or a path",
  );
});

test("a comment among the criteria leaks nothing", () => {
  const text = taskWith("- Vans park free  # vans park free").replace(
    "criteria:",
    "criteria:  # vans park free",
  );
  expect(problemsIn(text)).toEqual([]);
});
