import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addToTask } from "./add-to-task.ts";
import {
  BRIEF,
  QUESTION,
  SEEDED,
  criteriaIn,
  hostileText,
  problemsIn,
  taskWith,
} from "./fixtures/tasks.ts";
import { readTask } from "./read-task.ts";
import { MAX_TASK_LENGTH } from "./task-places.ts";
import { writeTask } from "./write-task.ts";

const ASKED = addToTask(writeTask(BRIEF), { questions: [QUESTION] });
const answered = (answer) => ASKED.replace("- TODO", () => `- ${answer}`);

describe("an answer to a question", () => {
  test.each([
    ["1", "fee(720) returns 2400"],
    ['"2"', "fee(720) raises ValueError"],
    ["“2”", "fee(720) raises ValueError"],
    ["2.", "fee(720) raises ValueError"],
    ["Option 2 # asked the owner", "fee(720) raises ValueError"],
    ["3: returns 100", "fee(720) returns 100"],
    ["1 = returns 2400", "fee(720) returns 2400"],
    ["2. raises ValueError", "fee(720) raises ValueError"],
    ["1: 2400", "fee(720) returns 2400"],
    ["3 - returns 100", "fee(720) returns 100"],
    ["3:100", "fee(720) returns 100"],
    ["3: Returns {'a': [1]}.", "fee(720) returns {'a': [1]}"],
    ["3: fee(720) returns none", "fee(720) returns None"],
    ["3: KeyError", "fee(720) raises KeyError"],
    ["returns “free # of charge”", 'fee(720) returns "free # of charge"'],
  ])("%s is the example %s", (answer, text) => {
    const { task, problems } = readTask(answered(answer));
    expect(problems).toEqual([]);
    expect(task.criteria).toMatchObject([
      { text, author: "owner", example: { id: QUESTION.id, faults: ["aa", "bb"] } },
    ]);
  });

  test.each([
    "4",
    "doesn't matter",
    "Doesn’t matter.",
    "'doesn't matter'",
    "EITHER",
    "3: either",
    "4 = doesn't matter",
  ])("%s records a decision and makes no criterion", (answer) => {
    expect(readTask(answered(answer))).toMatchObject({
      task: { criteria: [] },
      entries: [{ state: "indifferent" }],
    });
  });

  test.each(["TODO", "todo", "TODO: ask: Ann", '"TODO later"', ""])("%j is skipped", (answer) => {
    expect(readTask(answered(answer))).toMatchObject({
      task: { criteria: [] },
      entries: [{ state: "todo", question: { call: QUESTION.call } }],
    });
  });

  test("a sentence keeps the call that it is about, and is no example", () => {
    expect(readTask(answered("3: charges the daily cap")).task.criteria).toEqual([
      { number: 1, text: "fee(720): charges the daily cap", author: "owner" },
    ]);
  });

  test("a typed outcome brings the imports that it needs", () => {
    const { example } = readTask(answered('3: returns Decimal("1.5")')).task.criteria[0];
    expect(example.call.imports).toEqual([
      ...QUESTION.call.imports,
      { module: "decimal", name: "Decimal", as: "Decimal" },
    ]);
  });

  test.each([
    ["2400", "There is no option 2400"],
    ["3", "Say what else"],
    ["1: 5", "takes no value"],
    ["1 = returns 5", "takes no value"],
    ["1 (as Ann says)", 'any remark after " # "'],
    ["keep", "does not say what the code does today"],
  ])("%s is an error on its line", (answer, message) => {
    const line = ASKED.split("\n").indexOf("  - TODO") + 1;
    expect(readTask(answered(answer))).toMatchObject({
      task: undefined,
      problems: [{ line, severity: "error", message: expect.stringContaining(message) }],
    });
  });

  test("notes that lost a line are refused, not misread", () => {
    expect(problemsIn(answered("1").replace(/.*1 = .*\n/, "")).join()).toContain("cannot be read");
  });
});

describe("a task that qikly wrote", () => {
  const BOUNDARY =
    '#?   1 = fee(720) returns VALUE   (write "1: <the value>")\n#?   2 = fee(720) raises ValueError\n';
  const ZONE =
    "#?   1 = zone('a') returns None\n#?   2 = zone('a') returns 'inner'   (as your code does now)\n#?   3 = something else\n#?   4 = doesn't matter\n";

  test.each([
    [`${BOUNDARY}- 1: 0.0`, ["fee(720) returns 0.0"]],
    [`${BOUNDARY}- "1: '$&'"`, ["fee(720) returns '$&'"]],
    [`${BOUNDARY}- 2`, ["fee(720) raises ValueError"]],
    [`${ZONE}- keep`, ["zone('a') returns 'inner'"]],
    [`${ZONE}- 3: A lower-case code is an unknown zone`, ["A lower-case code is an unknown zone"]],
    [`${ZONE}- 4`, []],
    [
      `${ZONE}- "TODO: pick 1 or 2, keep, or write your own"\n- TODO-lists hold 3 items`,
      ["TODO-lists hold 3 items"],
    ],
    [
      '- "A stay of 5\n  - or of 6 - is free"\n- >\n  A stay of 20\n  is not',
      ["A stay of 5 - or of 6 - is free", "A stay of 20 is not"],
    ],
  ])("expands %j", (criteria, texts) => expect(criteriaIn(taskWith(criteria))).toEqual(texts));

  test.each([
    [`${BOUNDARY}- 1`, "13 error: Option 1 needs a value"],
    [`${BOUNDARY}- 2: 5`, "13 error: Option 2 takes no value"],
    [`${BOUNDARY}- 7`, "13 error: There is no option 7"],
    [`${BOUNDARY}- keep`, "13 error: No option is marked"],
    [`${BOUNDARY}- 2\n- 2`, '14 error: "2" picks an option'],
  ])("refuses %j", (criteria, problem) =>
    expect(problemsIn(taskWith(criteria)).join()).toContain(problem),
  );

  test("has its module, seed, tests and marks read", () => {
    const text = taskWith(
      "#? CHECK: a guess.\n- fee(-1) raises ValueError",
      '"TODO: MODIFY THIS: Prices stays"',
    ).replace("seed:", "seed:\n  tests:\n    system: tests\\mine.py");
    expect(readTask(text)).toMatchObject({
      seedTests: ["tests/mine.py"],
      entries: [{ check: "a guess." }],
      task: {
        brief: {
          module: "parking",
          path: "parking.py",
          isFresh: false,
          requirements: ["Prices stays"],
        },
        criteria: [
          {
            author: "spec-agent",
            example: { call: { imports: [{ module: "parking", name: "fee" }] } },
          },
        ],
      },
    });
    expect(readTask(text.replace(/seed:(\n .*)+/, "")).task.brief).toMatchObject({
      path: "parking.py",
      isFresh: true,
    });
  });
});

describe("a file as people save it", () => {
  const TEXT = `${answered("1")}  - A café pays 0: none\n`;

  test.each([
    ["Windows line ends and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["old Mac line ends", (text) => text.replaceAll("\n", "\r")],
    ["tabs", (text) => text.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
    ["spaces at line ends", (text) => text.replaceAll("\n", "  \n")],
    [
      "keys in capitals",
      (text) =>
        text.replace("acceptance_criteria", "Acceptance Criteria").replace("module:", "MODULE:"),
    ],
    [
      "uneven and unindented dashes",
      (text) => text.replace("  - 1", "- 1").replace("  - A", "     – A"),
    ],
    [
      "no space after a dash or a colon",
      (text) => text.replace("- 1", "-1").replace("- A", "-A").replace("task_id: ", "task_id:"),
    ],
    ["a Markdown fence", (text) => `\`\`\`yaml\n${text}\`\`\``],
    ["document marks and no last line end", (text) => `---\n${text}...`],
  ])("reads the same with %s", (_, save) => {
    expect(criteriaIn(TEXT)).toHaveLength(2);
    expect(readTask(save(TEXT)).task).toEqual(readTask(TEXT).task);
  });

  test.each([
    "Zones: inner costs 2: outer 1",
    "Ticket #5 is void",
    "[1, 2] is a list of {zones}",
    '"a" comes before "b"',
    "'inner' costs 2",
    "*All* stays of 0 are free & so on",
    "@night costs 0%",
    "`fee` gives 0 at 15",
    "Don't charge the owner's 2 cars",
  ])("takes %s unquoted", (text) => {
    expect(
      readTask(taskWith(`- ${text}\n- b is 1`, `${text.slice(0, 9)}x`)).task.criteria.map(
        (each) => each.text,
      ),
    ).toEqual([text, "b is 1"]);
  });

  test("takes quotes inside quotes, and says where a # may have cut a sentence", () => {
    expect(criteriaIn(taskWith('- "zone("a") returns "b""'))).toEqual(['zone("a") returns "b"']);
    expect(problemsIn(taskWith("- The # sign is dropped"))).toEqual([
      expect.stringMatching(/^11 warning: "# sign is dropped" is read as a comment/),
    ]);
  });

  test.each([
    ["", "1 error: A task is a file of keys"],
    [taskWith("- caf\ufffd"), "11 error: This is not UTF-8"],
    [taskWith("- a").replace("task_id", "#"), "1 error: The key task_id is missing"],
    [
      taskWith("- a").replace("criteria:\n  - a", "criteria: a"),
      "10 error: acceptance_criteria takes a list",
    ],
    [taskWith("- a\nb"), "12 error: This is not YAML"],
    [taskWith("- a\n#? b?\n    2"), "13 error: This is not YAML"],
    [taskWith("- a").replace("criteria", "criterai"), "Did you mean acceptance_criteria?"],
    [taskWith("- a").replace('"parking.py"', "../x.py"), "4 error: ../x.py is outside the project"],
    [taskWith("- a").replace('"PARKING_VERIFY"', "../up"), "1 error: task_id takes"],
    [taskWith("- a").replace('.parking"', '.a; import os"'), "6 error: module takes a dotted name"],
    [taskWith("- a\n".repeat(1001)), "more than 1000 items"],
    [`${"- ".repeat(10_000)}a\n${taskWith("- a")}`, "1 error"],
    [" ".repeat(MAX_TASK_LENGTH + 1), "longer than"],
  ])("names mistake %#", (text, problem) => {
    expect(problemsIn(text).join()).toContain(problem);
    expect(readTask(text).task).toBeUndefined();
  });

  test("whatever is typed into it, the reader gives a task or an error on one of its lines", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(TEXT.length), fc.nat(5), hostileText), { maxLength: 4 }),
        async (edits) => {
          const text = edits.reduce(
            (whole, [at, cut, put]) => whole.slice(0, at) + put + whole.slice(at + cut),
            TEXT,
          );
          const { task, problems } = readTask(text);
          expect(problems.some(({ severity }) => severity === "error")).toBe(task === undefined);
          for (const { line } of problems) expect(text.split(/\r\n|\r|\n/)[line - 1]).toBeDefined();
        },
      ),
      SEEDED,
    );
  });
});

describe("warnings", () => {
  test.each([
    ["- Long stays are handled properly", /^11 warning: This is vague: "properly"/],
    ["- fe(1) returns 0", /^11 warning: This is unreachable: the interface has no fe\./],
    [
      "- fee(1) returns 0\n- fee(1) returns 5",
      /^12 warning: Line 11 gives the same call another outcome/,
    ],
  ])("%j gets one", (criteria, problem) =>
    expect(problemsIn(taskWith(criteria))).toEqual([expect.stringMatching(problem)]),
  );

  test("a criterion with a value and a known name gets none", () => {
    expect(
      problemsIn(taskWith("- A large stay, of 720 minute(s), is capped by fee(minutes)")),
    ).toEqual([]);
  });
});

describe("no criterion gets into the brief", () => {
  const SECRET = "A stay of 4711 minutes is free";
  const TEXT = taskWith(`- ${SECRET}`);

  test.each([
    ["an alias in the criteria", taskWith("- *a", `&a ${SECRET}`), /alias \*a shares text/],
    [
      "an alias of the criteria",
      `${taskWith(`- &a ${SECRET}`)}task_name: *a\n`,
      /alias \*a shares text/,
    ],
    ["a merge", `base: &b\n  description: ${SECRET}\n<<: *b\n${TEXT}`, /merge/],
    ["a second key", `${TEXT}Acceptance_Criteria:\n  - b\n`, /here twice/],
    [
      "an indented key, below text that starts with a brace",
      `${TEXT.replace(/description.*\n|acceptance[^]*/g, "")}description: Gives\n{cents: 1}\n  acceptance_criteria:\n  - ${SECRET}\n`,
      /has to start its line/,
    ],
    ["an indented key", TEXT.replace("acceptance", "    acceptance"), /has to start its line/],
    [
      "a key that is commented out",
      TEXT.replace("acceptance", "# acceptance"),
      /has to start its line/,
    ],
    [
      "a deleted key",
      answered("1").replace("acceptance_criteria:", ""),
      /not under acceptance_criteria/,
    ],
  ])("%s is an error", (_, text, problem) => {
    expect(readTask(text).task).toBeUndefined();
    expect(problemsIn(text).join()).toMatch(problem);
  });

  test("a sentence that holds one is withheld, and the rest is kept", () => {
    const text = taskWith(
      `- ${SECRET}`,
      `Prices are in cents. So a STAY of 4711 minutes, is free!`,
    ).replace("Prices stays.", SECRET);
    expect(readTask(text).task.brief).toMatchObject({
      description: "",
      requirements: ["Prices are in cents."],
    });
    expect(problemsIn(text)).toEqual([
      expect.stringMatching(/^2 warning: This leaks criterion 1/),
      expect.stringMatching(/^9 warning: This leaks/),
    ]);
  });

  test("a near copy and a plain comment get a warning, and a note gets none", () => {
    expect(problemsIn(taskWith(`- ${SECRET}`, "Free is any stay of 4711 minutes"))).toEqual([
      expect.stringMatching(/^9 warning: This comes close/),
    ]);
    expect(problemsIn(`# A stay of 4711\n# minutes is free\n${TEXT}`)).toEqual([
      expect.stringMatching(/^1 warning: This comment restates/),
    ]);
    expect(problemsIn(`#? ${SECRET}\n${TEXT}`)).toEqual([]);
  });

  test("wherever a copy or a note of it is put", () => {
    const forms = [
      "#? S",
      "# S",
      "  - S",
      '  - "S"',
      "    S",
      "  - a #? S",
      "  - |\n    a\n    #? S",
      "task_name: S",
      "example_calls:\n  - S",
      "  system_entrypoint: f()  # S",
      "outputs: [S]",
    ];
    const lines = TEXT.split("\n");
    for (const form of forms) {
      // A key put right below acceptance_criteria takes the list for itself, and leaves no criterion.
      for (const at of [...lines.keys()].filter((each) => each !== 10 || !/^\w/.test(form))) {
        const { task } = readTask(lines.toSpliced(at, 0, form.replace("S", SECRET)).join("\n"));
        expect(JSON.stringify(task?.brief ?? {}), `${form} at ${at}`).not.toContain("4711");
      }
    }
  });
});
