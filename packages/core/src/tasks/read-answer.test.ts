import { describe, expect, test } from "vitest";
import { addToTask } from "./add-to-task.ts";
import { BRIEF, QUESTION, criteriaIn, problemsIn, taskWith } from "./fixtures/tasks.ts";
import { questionNotes } from "./notes/question-note.ts";
import { readTask } from "./read-task.ts";
import { writeTask } from "./write-task.ts";

const NEW = writeTask(BRIEF);
const asked = (answer, changes = {}, text = NEW) =>
  addToTask(text, { questions: [{ ...QUESTION, ...changes }] }).replace(
    "- TODO",
    () => `- ${answer}`,
  );
const entryOf = (text) => readTask(text).entries[0];

describe("an answer", () => {
  const call = { ...QUESTION.call, setup: ["a()", "b()"] };

  test.each([
    ["1", "After `a(); b()`, fee(720) returns 2400", ["aa", "bb"]],
    ["option  1)  # why", "After `a(); b()`, fee(720) returns 2400", ["aa", "bb"]],
    ["Option 2 = throws ValueError", "After `a(); b()`, fee(720) raises ValueError", ["aa", "bb"]],
    ["1=2400", "After `a(); b()`, fee(720) returns 2400", ["aa", "bb"]],
    ["3 : is capped", "After `a(); b()`, fee(720): is capped", undefined],
    ["fee(720) is capped", "After `a(); b()`, fee(720) is capped", undefined],
    ["keep the cap", "After `a(); b()`, fee(720): keep the cap", undefined],
    ["something else is due", "After `a(); b()`, fee(720): something else is due", undefined],
    ["either way, ask TODO", "After `a(); b()`, fee(720): either way, ask TODO", undefined],
    ["fee(721) returns 5", "fee(721) returns 5", []],
  ])(
    "%j has the set-up and the faults only of the call that it is about",
    (answer, text, faults) => {
      const { criterion } = entryOf(asked(answer, { call }));
      expect([criterion.text, criterion.example?.faults]).toEqual([text, faults]);
    },
  );

  test.each(["returns <Zone 1>", "1: returns <Zone 1>"])(
    "%j may repeat an option that could not be typed",
    (answer) => {
      const outcomes = [{ kind: "returns", value: "<Zone 1>" }];
      expect(entryOf(asked(answer, { outcomes })).criterion.example.outcome).toEqual(outcomes[0]);
    },
  );

  test.each([
    "It does not matter",
    "doesnt matter",
    "Don't care.",
    "dont care",
    "Either is fine",
    "Either is fine, I do not mind.",
  ])("%j is indifferent", (answer) => {
    expect(entryOf(asked(answer)).state).toBe("indifferent");
  });

  test.each([
    ["Something else.", 'Say what else it should do: "3: returns …" or "3: raises …".'],
    [
      "5",
      'There is no option 5. Answer 1 to 4, or give a value as "3: returns …" or "3: raises …".',
    ],
    ["Keep.", "Answer 1 to 4."],
    ["1: either", "Option 1 takes no value."],
  ])("%j is told what to write", (answer, message) =>
    expect(problemsIn(asked(answer))).toEqual([expect.stringContaining(message)]),
  );

  test("in a script is told to say what it throws", () => {
    const script = writeTask({ ...BRIEF, path: "a.ts", module: "./a.ts" });
    expect(problemsIn(asked("3", { language: "typescript" }, script)).join()).toContain(
      '"3: throws …"',
    );
  });

  test.each(["Keep", "-12.25"])("%j with no options above it is an error", (answer) => {
    expect(problemsIn(taskWith(`- ${answer}`)).join()).toContain("no options stand above it");
  });

  test("that repeats another gets a warning, and an id of its own", () => {
    const text = taskWith("- fee(1) returns 0\n- fee(1) is 0\n- fee(2) is 5");
    const [first, second] = readTask(text).task.criteria.map(({ example }) => example.id);
    expect(second).toBe(`${first}-2`);
    expect(problemsIn(text)).toEqual([
      "12 warning: This repeats an earlier criterion or question.",
    ]);
  });
});

describe("a question's notes", () => {
  test("are readable wherever that loses nothing, and JSON elsewhere", () => {
    const imports = [
      { module: "a", name: "f", as: "f" },
      { module: "a", name: "g", as: "h" },
      { module: "b", name: "i", as: "i" },
    ];
    const outcomes = [
      { kind: "raises", error: "Full", message: "No room" },
      { kind: "returns", value: "1 " },
    ];
    const notes = questionNotes({
      ...QUESTION,
      path: "a,b.py",
      enclosing: undefined,
      call: { ...QUESTION.call, imports },
      outcomes,
    });
    expect(notes.slice(0, -2)).toEqual([
      'Question 0123456789ab: json:"a\\u002cb.py", line 12',
      "  faults: aa bb",
      "  import: f, g as h from a",
      "  import: i from b",
      "What should `fee(720)` do?",
      '  1 = raises Full("No room")',
      '  2 = json:{"kind":"returns","value":"1 "}',
    ]);
  });

  test("hold ten outcomes", () => {
    const outcomes = Array.from({ length: 10 }, (_, at) => ({ kind: "returns", value: `${at}` }));
    expect(criteriaIn(asked("10 = returns 9", { outcomes }))).toEqual(["fee(720) returns 9"]);
  });

  test.each([
    ["src/parking.py, line", "json:{, line"],
    ["fee from parking", "fee"],
    ["set-up: a()", "set-up: json:1"],
    ["`fee(720)`", "`json:`"],
    ["= raises ValueError", "= raises ValueError(5)"],
    ["what should", "what would"],
    ["= raises ValueError", "= fails"],
    ["= raises ValueError", '= raises E("\\x")'],
    ["4 = doesn't matter", "4 = any"],
  ])("in which %j became %j cannot be answered, but can be left", (was, now) => {
    const damaged = (answer) =>
      asked(answer, { call: { ...QUESTION.call, setup: ["a()"] } }).replace(was, now);
    expect(problemsIn(damaged("1"))).toEqual([expect.stringContaining("cannot be read")]);
    expect(entryOf(damaged("TODO")).state).toBe("todo");
  });

  test("that lost their answer's line do not run into the next question's", () => {
    const text = asked("1", { id: "b".repeat(12), faults: ["cc"] }, asked("gone")).replace(
      "  - gone\n",
      "",
    );
    expect(entryOf(text).question).toEqual({
      id: "b".repeat(12),
      text: "What should `fee(720)` do?",
      call: QUESTION.call,
      outcomes: QUESTION.outcomes,
      faults: ["cc"],
    });
  });

  test("in words show their code, are asked once, and take a sentence", () => {
    const open = {
      id: QUESTION.id,
      path: "a.py",
      line: 3,
      faults: ["aa"],
      text: "What is\n  the cap?",
      code: " cap = 5\0",
    };
    const bare = { id: "b".repeat(12), path: "a.py", faults: [], text: "Why?" };
    const text = addToTask(NEW, { openQuestions: [open, open, bare] });
    const how = `  #?   Answer with a call and its outcome, a sentence, or "doesn't matter".\n  - TODO\n`;
    expect(text.slice(NEW.length)).toBe(
      `  #? Question 0123456789ab: a.py, line 3\n  #?   faults: aa\n  #?   code:   cap = 5?\n  #? What is the cap?\n${how}\n  #? Question bbbbbbbbbbbb: a.py\n  #? Why?\n${how}`,
    );
    const { entries } = readTask(
      addToTask(text, { answers: [{ to: 1, answer: { sentence: " The cap is 24 " } }] }),
    );
    expect(entries.map(({ question, criterion }) => [question, criterion?.text])).toStrictEqual([
      [{ id: open.id, text: "What is the cap?", outcomes: [], faults: ["aa"] }, "The cap is 24"],
      [{ id: bare.id, text: "Why?", outcomes: [], faults: [] }, undefined],
    ]);
  });
});

describe("an answer that Proctor writes", () => {
  test.each([
    [{ kind: "returns", value: "2400" }, "1"],
    [{ kind: "returns", value: "5" }, "3: returns 5"],
    [{ sentence: "is capped" }, "3: is capped"],
    ["doesn't matter", "doesn't matter"],
  ])("for %j is %j", (answer, written) => {
    expect(
      entryOf(addToTask(NEW, { questions: [QUESTION], answers: [{ to: 1, answer }] })).answer,
    ).toBe(written);
  });

  test.each([
    [{ quote: "is free" }, ', from the documentation: "is free"\n', undefined],
    [{}, ".\n", "nothing that it read decides this."],
  ])("from the draft %j is to be checked unless it has a quote", (draft, basis, check) => {
    const text = addToTask(NEW, {
      criteria: [{ text: " a is 1 ", source: "a.md", draft }, { text: " " }],
    });
    expect(text).toContain("  #? Imported from a.md\n  #? Drafted by the spec agent (");
    expect(text).toContain(`)${basis}`);
    expect(readTask(text).entries.map((entry) => [entry.criterion.author, entry.check])).toEqual([
      ["spec-agent", check],
    ]);
  });

  test("is refused, with its line, where it would be an error", () => {
    const line = NEW.split("\n").length;
    const failure = {
      kind: "bad-config",
      message: expect.stringContaining("does not fit"),
      details: [expect.stringMatching(`^line ${line}: "7" picks`)],
      advice: "Correct the task, and try again.",
    };
    const answered = {
      criteria: [{ text: "TODO" }, { text: "It works" }],
      answers: [{ to: 1, answer: { sentence: "7" } }],
    };
    for (const additions of [{ criteria: [{ text: "7" }] }, answered])
      expect(() => addToTask(NEW, additions)).toThrow(expect.objectContaining({ failure }));
  });

  test("comes with the signatures and requirements that the task lacks, and no note on them", () => {
    const text = addToTask(NEW, {
      signatures: ["def fee(minutes)", "cap"],
      requirements: [{ text: " Prices are in cents. " }, { text: " More " }],
    });
    expect(text).toBe(
      NEW.replace('..."\n', '..."\n    - cap\n').replace('cents."\n', 'cents."\n  - More\n'),
    );
  });
});

describe("an answer under qikly's notes", () => {
  const notes = (...lines) => lines.map((line) => `#? ${line}\n`).join("");
  const OPTIONS = notes(
    "What should fee(1) do? Pick one.",
    "1 = stale",
    "1 = fee(1) is VALUE",
    "2 = fee(1) returns VALUE or less",
    "3 = Write your own",
    "4 = Either (no test)",
    "5 = VALUE is no other",
    "10 = fee(1)   (in cents) is 0",
  );

  test.each([
    ["1: 5", ["fee(1) is 5"]],
    ["2: 5", ["fee(1) returns 5 or less"]],
    ["3: It is 5", ["It is 5"]],
    ["4", []],
    ["5", ["VALUE is no other"]],
    ["10", ["fee(1)   (in cents) is 0"]],
    ["keep 5 of what we keep", ["keep 5 of what we keep"]],
  ])("%j comes to %j", (answer, texts) =>
    expect(criteriaIn(taskWith(`${OPTIONS}- ${answer}`))).toEqual(texts),
  );

  test.each([
    ["3", "Option 3 needs a sentence."],
    ["6", "The options are 1, 2, 3, 4, 5, 10."],
    ["Keep.", "No option is marked"],
  ])("%j is told %j", (answer, message) => {
    expect(problemsIn(taskWith(`${OPTIONS}- ${answer}`))).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test.each(["TODO", "5"])("%j keeps its question", (answer) => {
    expect(entryOf(taskWith(`${OPTIONS}- ${answer}`)).question).toEqual({
      text: "What should fee(1) do?",
      outcomes: [],
      faults: [],
    });
  });

  test.each([
    ["Answer below drafted by qikly", "spec-agent"],
    ["Drafted from your documentation", "spec-agent"],
    ["CHECK", "spec-agent"],
    ["CHECKED by us", "owner"],
    ["No CHECK: not Drafted from your documentation", "owner"],
  ])("below %j is the %s's", (note, author) =>
    expect(entryOf(taskWith(`${notes("First", note)}- a is 1`)).criterion.author).toBe(author),
  );
});
