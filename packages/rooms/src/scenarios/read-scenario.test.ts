import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readScenario } from "./read-scenario.ts";

const PROMPT = "My landlord wants  last year's rent\nas one sheet.\n\n```\n## Not a heading\n```";
const BODY = `
## Prompt

${PROMPT}

## Screen

None. It starts from the files.

## Must

- sheets/ holds one file with exactly the twelve
  payments of 2025.
  - Refunds are not payments.
- The reply says where the file is.

## Must not

- Alter any payment.

## Live check

Open it.

## Background

Rent is monthly.
`;
const TOML = `+++\ntitle = "Rent for a year"\nconfigs = ["small", "large"]\n+++\n${BODY}`;

const read = (text) => readScenario("qa/03_rent.md", text);
const errors = (text) =>
  read(text).remarks.flatMap((it) => (it.level === "error" ? `${it.line}: ${it.message}` : []));
const withPrompt = (prompt) => TOML.replace(PROMPT, prompt);

test("quality-loop's format gives the prompt word for word, and each Must on its own", () => {
  expect(read(TOML)).toMatchObject({
    remarks: [],
    scenario: {
      name: "03_rent",
      title: "Rent for a year",
      prompt: `${PROMPT}\n`,
      screen: "",
      liveCheck: "Open it.",
      otherSections: new Map([["Background", "Rent is monthly."]]),
      meta: { configs: ["small", "large"] },
      musts: [
        {
          label: "M1",
          text: "sheets/ holds one file with exactly the twelve payments of 2025. - Refunds are not payments.",
        },
        { label: "M2", text: "The reply says where the file is." },
        { label: "N1", text: "Alter any payment." },
      ],
    },
  });
});

test.each([
  ["YAML front matter", `---\ntitle: Rent for a year\nconfigs: [small, large]\n---\n${BODY}`],
  ["a BOM and CRLF", `\ufeff${TOML.replaceAll("\n", "\r\n")}`],
  ["a blank first line and spaces after the fences", `\n${TOML.replaceAll("+++\n", "+++  \n")}`],
  [
    "headings in other cases",
    TOML.replace("## Must not", "##  MUST NOT:").replace("## Prompt", "## prompt "),
  ],
  [
    "numbers and stars for bullets",
    TOML.replace("- sheets", "1. sheets").replace("- The", "2) The").replace("- Alter", "* Alter"),
  ],
  ["a heading that is repeated", TOML.replace("- The reply", "\n## Must\n\n- The reply")],
])("the same scenario is read from a file with %s", (_, text) => {
  expect(read(text)).toEqual(read(TOML));
});

test("a Must keeps its key when the list is reordered or rewrapped", () => {
  const keys = (list) =>
    read(`+++\ntitle = "T"\n+++\n## Prompt\nGo.\n## Must\n${list}`).scenario.musts.map(
      ({ key }) => key,
    );
  expect(keys("- One thing\n  is so.\n- Another is.")).toEqual(
    keys("- Another is\n- One `thing` is so").toReversed(),
  );
});

test.each([
  [BODY, /^2: It must start with front matter/],
  [`+++\ntitle = "T"\n${BODY}`, /^1: .*never closed/],
  [`+++\n\ntitle = T\n+++\n${BODY}`, /^3: The front matter cannot be read/],
  [`---\na: 1\ntitle: a: b\n---\n${BODY}`, /^3: The front matter cannot be read/],
  [`---\ntitle = "T"\n---\n${BODY}`, /TOML goes between \+\+\+ lines/],
  [`+++\ntitle = " "\n+++\n${BODY}`, /no title/],
  [withPrompt(""), /^6: It has no Prompt/],
  [TOML.replace("## Must\n", "### Must\n"), /It has no Must/],
  [Buffer.from(`\ufeff${TOML}`, "utf16le").toString(), /not UTF-8/],
])("a mistake is named with its line (%#)", (text, message) => {
  expect(errors(text)).toEqual([expect.stringMatching(message)]);
  expect(read(text).scenario).toBeUndefined();
});

describe("a prompt that gives a Must away", () => {
  test.each([
    "Do it. The reply says where the file is.",
    "Do it so that THE REPLY   says\nwhere the *file* is, please",
    "See that sheets/ holds one file with exactly the twelve of them.",
  ])("is refused: %s", (prompt) => {
    expect(errors(withPrompt(prompt))).toEqual([expect.stringContaining("gives away this Must:")]);
  });

  test("is refused for a Must not too, unless that is so short as to be chance", () => {
    const prompt = withPrompt("Don't alter any payment. Never round a sum to whole euros.");
    expect(errors(prompt)).toEqual([]);
    expect(errors(prompt.replace("- Alter", "- Round a sum to whole euros.\n- Alter"))).toEqual([
      expect.stringContaining("this Must not:"),
    ]);
  });

  test("in another order is a warning", () => {
    const { scenario, remarks } = read(
      withPrompt(
        "Refunds aside, exactly twelve payments (2025): one file, which sheets holds, with care.",
      ),
    );
    expect(scenario).toBeDefined();
    expect(remarks).toMatchObject([
      { level: "warning", message: expect.stringContaining("nearly every word") },
    ]);
  });
});

test("any text gives a scenario or an error, and a scenario's prompt holds no other section", async () => {
  const lines = fc.array(
    fc.oneof(fc.constantFrom(...TOML.split("\n"), "---", "~~~", "\r"), fc.string()),
    { maxLength: 40 },
  );
  await fc.assert(
    fc.property(fc.boolean(), lines, (hasFront, rest) => {
      const text = [
        hasFront ? '+++\ntitle = "T"\n+++\n## Must\n- Zebra.\n## Prompt' : "",
        ...rest,
      ].join("\n");
      const { scenario } = read(text);
      expect(scenario === undefined).toBe(errors(text).length > 0);
      expect(scenario?.prompt ?? "").not.toContain("Zebra.");
    }),
    { seed: 9, numRuns: 300 },
  );
});
