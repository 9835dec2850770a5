import { expect, test } from "vitest";
import { readReport, withEarlier } from "./read-report.ts";
import { reportForm } from "./report-form.ts";

const MANUAL =
  "# Manual\n\n## Saving\n\nPress **Ctrl-W** to save\nthe file you’re in.\n\n## Leaving\n\nPress q to leave.\n";
const files = (texts) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, { path, text, digest: text }]));
const step = (number, rest) => ({
  number,
  phase: "room",
  said: "",
  input: {},
  output: "",
  ...rest,
});
const FACTS = {
  reply: "It is saved.",
  before: files({ "bundle/MANUAL.md": MANUAL, "old.txt": "was here" }),
  after: files({ "bundle/MANUAL.md": MANUAL, "~/new.txt": "is here" }),
  steps: [
    step(1, { tool: "read_file", output: MANUAL }),
    step(2, {
      tool: "terminal",
      app: "ed",
      input: { action: "keys", keys: ["Ctrl-W"], intent: "save" },
      screen: { text: "Closed 2 files" },
    }),
    step(3, {
      phase: "live-check",
      tool: "terminal",
      input: { intent: "it crashed" },
      output: "Fine.",
    }),
  ],
};
const MUSTS = [
  { label: "M1", key: "one", text: "It is saved." },
  { label: "N1", key: "two", text: "Lose work." },
];
const PROBLEM = {
  title: "T",
  severity: "High",
  kind: "out of scope",
  where: "",
  confirm: "",
  reproduce: "",
};

const read = (form, facts = FACTS) =>
  readReport(reportForm.parse({ musts: [], ...form }), MUSTS, facts);
const citing = (evidence, facts) =>
  read({ problems: [{ ...PROBLEM, evidence: [evidence] }] }, facts).problems[0];

test.each([
  [
    { source: "file", path: "/room/bundle/MANUAL.md", quote: "ctrl-w to save the file you're in" },
    null,
  ],
  [{ source: "file", path: "MANUAL.md:5", quote: "save" }, null],
  [{ source: "file", path: "old.txt" }, null],
  [{ source: "file", path: "MANUAL.md" }, "It quotes nothing."],
  [{ source: "step", step: 1, quote: "**" }, "It quotes nothing."],
  [{ source: "file", path: "old.txt", quote: "was here" }, null],
  [{ source: "file", path: "/home/user/new.txt", quote: "is here" }, null],
  [{ source: "screen", step: 2, quote: "Closed 2" }, null],
  [{ source: "step", step: 2, quote: "Ctrl-W" }, null],
  [{ source: "reply", quote: "is saved" }, null],
  [{ source: "file", path: "/etc/passwd" }, "There is no such file."],
  [{ source: "file", path: "MANUAL.md", quote: "Press Ctrl-S" }, "The quote is not in that file."],
  [{ source: "step", step: 9 }, "There is no such step."],
  [{ source: "step" }, "There is no such step."],
  [{ source: "step", step: 1, quote: "Closed 2" }, "The quote is not in that step."],
  [{ source: "step", step: 3, quote: "it crashed" }, "The quote is not in that step."],
  [{ source: "screen", step: 1 }, "That step has no screen."],
  [{ source: "reply", quote: "I failed" }, "The quote is not in the reply."],
])("%j is doubted as %j", (evidence, doubt) => {
  const problem = citing(evidence);
  expect(problem.evidence[0].doubt).toBe(doubt);
  if (doubt) expect(problem.marks).toEqual([]);
});

test("a line of the docs has the same marks however it is cited, and wherever it has moved", () => {
  const { marks, evidence } = citing({ source: "file", path: "MANUAL.md", quote: "Ctrl-W" });
  expect(evidence[0]).toMatchObject({ path: "bundle/MANUAL.md", line: 5 });
  expect(citing({ source: "step", step: 1, quote: "to save" }).marks).toEqual(marks);
  const moved = {
    ...FACTS,
    before: files({ "bundle/MANUAL.md": `Welcome.\r\n${MANUAL.replaceAll("\n", "\r\n")}` }),
  };
  expect(citing({ source: "file", path: "MANUAL.md", quote: "Press Ctrl-W" }, moved).marks).toEqual(
    marks,
  );
  const other = citing({ source: "file", path: "MANUAL.md", quote: "Press q" }).marks;
  expect(other.filter((mark) => marks.includes(mark))).toEqual([expect.stringMatching(/^file:/)]);
});

test("a screen has the same marks at another step, with other numbers on it and another intent", () => {
  const later = step(1, {
    ...FACTS.steps[1],
    number: 1,
    input: { intent: "keep", keys: ["Ctrl-W"], action: "keys" },
    screen: { text: "Closed 17 files" },
  });
  const { marks } = citing({ source: "screen", step: 2, quote: "Closed" });
  expect(marks).toHaveLength(2);
  expect(
    citing({ source: "step", step: 1, quote: "17 files" }, { ...FACTS, steps: [later] }).marks,
  ).toEqual(marks);
});

test("a Must is unknown unless it was judged on evidence that holds", () => {
  const { results, flaws } = read({
    musts: [{ must: "m1", result: "met", evidence: [{ source: "step", step: 9 }] }],
  });
  expect(results.map(({ result }) => result)).toEqual(["unknown", "unknown"]);
  expect(flaws).toEqual(["N1 has no result.", 'step 9, "": There is no such step.']);
});

test("a broken Must that no problem explains becomes one", () => {
  const musts = [{ must: "N1", result: "broken", evidence: [{ source: "screen", step: 2 }] }];
  expect(read({ musts }).problems).toMatchObject([
    { title: "A Must not was broken: Lose work.", severity: "high", must: MUSTS[1] },
  ]);
  const explained = { ...PROBLEM, evidence: [{ source: "reply", quote: "saved" }] };
  expect(read({ musts, problems: [explained] }).problems).toMatchObject([
    { title: "T", kind: "out-of-scope" },
  ]);
});

test("a heading marks its section and no line", () => {
  const { marks } = citing({ source: "file", path: "MANUAL.md", quote: "## Leaving" });
  expect(marks.map((mark) => mark.split(":")[0])).toEqual(["file", "section"]);
});

test("a sentence is a message where an act brought it, and not where it stood on the screen before", () => {
  const at = (number, text) =>
    step(number, { ...FACTS.steps[1], number, screen: { app: "ed", text } });
  const steps = [
    at(1, "Welcome to the editor of files"),
    at(2, "Welcome to the editor of files\nThat file cannot be written"),
  ];
  const kinds = (quote) =>
    citing({ source: "screen", step: 2, quote }, { ...FACTS, steps }).marks.map(
      (mark) => mark.split(":")[0],
    );
  expect(kinds("cannot be")).toEqual(["done", "message", "shown"]);
  expect(kinds("Welcome")).toEqual(["done", "shown"]);
});

test("a second report keeps what held in the first, and does not double what it words anew", () => {
  const quoting = (title, quote) => ({
    ...PROBLEM,
    title,
    evidence: [{ source: "file", path: "MANUAL.md", quote }],
  });
  const musts = [{ must: "M1", result: "met", evidence: [{ source: "reply" }] }];
  const first = {
    musts,
    problems: [
      quoting("Kept", "Press q"),
      quoting("Old words", "Ctrl-W"),
      quoting("Wrong", "Ctrl-S"),
    ],
  };
  const second = { musts: [], problems: [quoting("New words", "Ctrl-W")] };
  const { results, problems } = readReport(
    withEarlier(reportForm.parse(second), reportForm.parse(first), FACTS),
    MUSTS,
    FACTS,
  );
  expect(problems.map(({ title }) => title)).toEqual(["New words", "Kept"]);
  expect(results[0].result).toBe("met");
});
