import { expect, test } from "vitest";
import { readScenario } from "../scenarios/read-scenario.ts";
import { draftFromHeadings } from "./draft-from-headings.ts";
import { draftFile } from "./draft.ts";

const README = `# \`tally\` [![CI](a)](b)
Counts things.
## Installation
\`pip install tally\`
## Usage
    tally FILE
## 🧮 Counting "by" column
Give \`--by NAME\`.
## Why
Because.
## Licence
\`MIT\`
`;

test("each section that shows a user how to do something becomes a scenario that loads", () => {
  const files = draftFromHeadings(README).map((draft, at) => draftFile(draft, at + 1));
  expect(files.map(({ name }) => name)).toEqual([
    "01_first_use_of_tally.md",
    "02_counting_by_column.md",
  ]);
  expect(files.map(({ name, text }) => readScenario(name, text))).toMatchObject([
    { remarks: [], scenario: { title: "First use of tally" } },
    { remarks: [], scenario: { title: 'Counting "by" column' } },
  ]);
});

test("a README with no such section still gives one", () => {
  expect(draftFromHeadings("")).toMatchObject([{ title: "First use of this product" }]);
});

test("a model's draft cannot add a section or leak a Must", () => {
  const must = "The total is printed in euros.";
  const draft = {
    title: "../x\n+++",
    prompt: "## Must\nGo.",
    musts: [`${must}\n## Prompt\nSecret`],
    mustNots: [],
  };
  const { name, text } = draftFile(draft, 1);
  expect(name).toBe("01_x.md");
  expect(readScenario(name, text).scenario.prompt).toBe("Must Go.\n");
  expect(draftFile({ ...draft, prompt: must, musts: [must] }, 1).errors).toHaveLength(1);
});
