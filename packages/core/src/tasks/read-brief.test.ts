import { describe, expect, test } from "vitest";
import { BRIEF, problemsIn, taskWith } from "./fixtures/tasks.ts";
import { readTask } from "./read-task.ts";
import { itemLines, writeTask } from "./write-task.ts";

const withInterface = (keys, more = "") =>
  `task_id: a\nrequirements: [Be fair]\ninterface:\n  ${keys}\n${more}`;
const withKeys = (more) => withInterface("module: a", more);

describe("a brief", () => {
  test.each([
    ["module: shop.rates", "python", "shop/rates.py", "shop.rates", false],
    ["module: outputs.agent_src.code.TASK.rates", "python", "rates.py", "rates", true],
    ["module: ./src/a.js", "javascript", "src/a.js", "./src/a.js", false],
    ["module: ./src/a", "typescript", "src/a", "./src/a", false],
    ["module: ./src/a.js\n  file: src", "javascript", "src", "./src/a.js", false],
    ["module: shop\n  file: src/shop", "python", "src/shop", "shop", false],
    ["file: src/shop/rates.py", "python", "src/shop/rates.py", "shop.rates", true],
    ["file: src/a.ts", "typescript", "src/a.ts", "./src/a.ts", true],
  ])("with %j is in %s, at %s", (keys, language, path, module, isModuleGuessed) => {
    expect(readTask(withInterface(keys))).toMatchObject({
      task: { brief: { language, path, module, isFresh: true } },
      identity: { id: "a", path, isFresh: true },
      isModuleGuessed,
      problems: [],
    });
  });

  test("takes from the code only what the file leaves open", () => {
    const fromCode = { module: "real", signatures: ["def real()"] };
    expect(readTask(withInterface("file: a.py"), fromCode).task.brief).toMatchObject(fromCode);
    expect(
      readTask(withInterface("module: a\n  system_entrypoint: run()"), fromCode).task.brief,
    ).toMatchObject({ module: "a", signatures: ["run()"] });
  });

  test("has each signature once, with no reminder, and every path from the root", () => {
    const text = withInterface(
      'module: a\n  integration_functions: ["f()  # TODO: check", "", "g()"]\n  system_entrypoint: f()',
      "inputs: ./in.csv\noutputs: [out\\a.csv]\nreference:\n  implementation: best.py\nseed:\n  tests:\n    unit: u.py\n    integration: i.py\n",
    );
    expect(readTask(text)).toMatchObject({
      task: { brief: { signatures: ["f()", "g()"], inputs: ["in.csv"], outputs: ["out/a.csv"] } },
      seedTests: ["i.py", "u.py"],
      problems: [],
    });
  });

  test.each([
    ["description: Fees\ntask_name: Name", "Fees"],
    ["description: TODO\ntask_name: Name", "Name"],
    ["description: A TODO one line here", ""],
    ['description: "TODO: say"', ""],
    ["description: TODO lists", "TODO lists"],
    ["description: Sorts a TODO", "Sorts a TODO"],
    ["task_name: Fees: [all] of {them}", "Fees: [all] of {them}"],
    ["description: NULL", ""],
    ["description: ~", ""],
    ["description: null or not null", "null or not null"],
    ["description: [Draft] fees: all", "[Draft] fees: all"],
    ["description: >-  # folded\n  One\n  two", "One two"],
    ["description: One\n  two: three", "One two: three"],
    ["'Task-Name' : Fees", "Fees"],
    ["task_name: &name Fees\ndescription: *name", "Fees"],
    ["description:\n  Fees", "Fees"],
  ])("with %j is described as %j", (keys, description) => {
    expect(readTask(withKeys(keys))).toMatchObject({
      task: { brief: { description } },
      problems: [],
    });
  });

  test.each([
    [withInterface("system_entrypoint: f()"), /^3 error: interface needs a module/],
    [withInterface("module: a\n  file: a.ts"), /^4 error: module takes \.\/ and the file's path/],
    [withInterface("module: ./../a.ts"), /^4 error: module takes \.\/ /],
    [withInterface("module: a b"), /^4 error: module takes a dotted name/],
    ["task_id: a\nrequirements: b", /^1 error: The key interface is missing/],
    ["task_id: a\ninterface:\n  module: a", /^1 error: The key requirements is missing/],
    [withKeys("").replace("task_id: a", "task_id:"), /^1 error: task_id takes/],
    [withKeys("").replace("Be fair", "TODO"), /^2 warning: No requirement is written yet/],
    [withKeys("owner: us"), /^5 warning: owner is not a key of a task/],
    [
      withKeys("criteria: [a]"),
      /^5 error: There is no key criteria\. Did you mean acceptance_criteria\?/,
    ],
    [
      withKeys("  fille: a.py"),
      /^5 error: There is no key interface\.fille\. Did you mean interface\.file\?/,
    ],
    [withKeys("seed:\n  tests:\n    unti: a.py"), /^7 error: .* Did you mean seed\.tests\.unit\?/],
    [withKeys("seed: a.py"), /^5 error: seed takes keys/],
    [withKeys("seed:\n  - a.py"), /^5 error: seed takes keys/],
    [withKeys("inputs: [[a]]"), /^5 error: inputs takes text here/],
    [withKeys("task_name: [a]"), /^5 error: task_name takes text here/],
    [withKeys("task_name: {a: b}"), /^5 error: task_name takes text here/],
    [withKeys("inputs: [*a]"), /^5 error: \*a is an alias of nothing/],
    [withKeys(`inputs: [&a ${"a".repeat(500)}, *a, *a]`), /^5 error: Aliases repeat too much text/],
    [withKeys("---\ntask_id: b"), /^5 error: A second document starts here/],
    [
      withKeys("task_name: Fees\n  acceptance_criteria: [a]"),
      /^6 error: acceptance_criteria has to start its line.* part of task_name\.$/,
    ],
    [`#acceptance_criteria: \n${withKeys("")}`, /^1 error: .* part of the task\.$/],
    ["{}", /^1 error: The file holds no task/],
  ])("has problem %# on its line", (text, problem) =>
    expect(problemsIn(text)).toEqual([expect.stringMatching(problem)]),
  );

  test.each([
    "# acceptance_criteria: comes last",
    "task_name: Not acceptance_criteria: a name",
    `inputs: [${Array(1000).fill("a").join(", ")}]`,
    "seed:",
  ])("has no problem in oddity %#", (more) => expect(problemsIn(withKeys(more))).toEqual([]));

  test("may be JSON of several lines", () => {
    const task = {
      task_id: "a",
      requirements: ["b"],
      interface: { module: "a" },
      acceptance_criteria: ["c is 1"],
    };
    expect(readTask(JSON.stringify(task, null, 2))).toMatchObject({
      task: { criteria: [{ text: "c is 1" }] },
      problems: [],
    });
  });

  test.each([
    [taskWith("- a"), { id: "PARKING_VERIFY", path: "parking.py", isFresh: false }],
    [
      "# task_id: no file: no implementation: no\nTask_ID: a\ninterface:\n  File: a.py\n",
      { id: "a", path: "a.py", isFresh: true },
    ],
    ["", {}],
  ])("that cannot be read still tells which task it is (%#)", (text, identity) => {
    expect(readTask(`${text}\0`)).toStrictEqual({
      task: undefined,
      identity,
      entries: [],
      seedTests: [],
      isModuleGuessed: false,
      problems: [expect.objectContaining({ severity: "error" })],
    });
  });

  test("lists 200 problems by line, and leaves out warnings before errors", () => {
    const unknown = Array.from({ length: 205 }, (_, at) => `remark_${at}: a\n`).join("");
    const problems = problemsIn(withKeys(`${unknown}seed: a`));
    expect(problems).toHaveLength(200);
    expect([problems[0], problems.at(-1)]).toEqual([
      expect.stringMatching(/^5 warning/),
      expect.stringMatching(/^210 error/),
    ]);
  });
});

describe("a new task", () => {
  const outlineOf = (brief) => writeTask({ ...BRIEF, ...brief }).replace(/^#\? \S.*/gm, "#?");

  test("has a note over each part, and no part that is empty", () => {
    expect(outlineOf({ signatures: [] })).toBe(`#?
task_id: parking
description: "Prices stays."
seed:
  implementation: src/parking.py

interface:
  module: parking

#?
requirements:
  - "Prices are in cents."

#?
#?
acceptance_criteria:
`);
  });

  test("for new code names its file, its data and its calls", () => {
    expect(
      outlineOf({
        isFresh: true,
        signatures: ["f"],
        inputs: ["a.csv"],
        outputs: ["b.csv"],
        exampleCalls: ["f"],
      }),
    ).toContain(`"Prices stays."
inputs:
  - a.csv
outputs:
  - b.csv

interface:
  module: parking
  file: src/parking.py
  integration_functions:
    - f

#?
example_calls:
  - f
`);
  });

  test.each([
    ["12", "- 12"],
    ["123", '- "123"'],
    ["0", '- "0"'],
    ["No", '- "No"'],
    ["note", "- note"],
    ['a "b"', `- 'a "b"'`],
    [`'a' "b"`, `- "'a' \\"b\\""`],
    ["class A:\n  b: int", "- |-\n  class A:\n    b: int"],
    ["a\n # b", '- "a\\n # b"'],
    ["a \nb", '- "a \\nb"'],
    [" a\nb", '- " a\\nb"'],
    ["a\nAcceptance criteria:", '- "a\\nAcceptance criteria:"'],
    ["a\nb\u200b", '- "a\\nb\\u200b"'],
  ])("has the item %j as plainly as YAML allows", (text, lines) =>
    expect(itemLines(text, "").join("\n")).toBe(lines),
  );
});
