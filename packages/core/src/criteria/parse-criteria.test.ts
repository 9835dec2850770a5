import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { RunFailure } from "../runs/failure.ts";
import { parseCriteria } from "./parse-criteria.ts";

const ISSUE = `Feature: parking fees

- a bullet of background

## ✅ Acceptance Criteria
<!-- - one for each rule -->
These must hold.

- [x] \`fee(0)\` returns 0
- [ ] \`zone("a  b")\` raises
  ValueError <!-- agreed -->
- Refunds:
  1. are rounded down
  2. never pass the fee

### Limits

| # | Minutes | Fee |
|---|---|---|
| 1 | 720 | 2400 |

## Out of scope
- permits
`;

const FEATURE = `@fees
Feature: Parking
  Background:
    Given an empty car park
  Scenario: Receipt
    When I pay:
      | coin | count |
      | 50   | 2     |
    Then I get
      """
      Paid
      """
  Rule: Fees
    Background:
      Given it is Monday
    Scenario Outline: <minutes> minutes
      Then the fee is <fee>
      Examples:
        | minutes | fee |
        | 15      | 0   |
        | 16      | $&  |
`;

describe("criteria from Markdown", () => {
  it("come from the acceptance criteria section alone", async () => {
    expect(await parseCriteria(ISSUE)).toEqual([
      "`fee(0)` returns 0",
      '`zone("a  b")` raises ValueError',
      "Refunds: are rounded down",
      "Refunds: never pass the fee",
      "Minutes: 720; Fee: 2400",
    ]);
  });

  it.each([
    ["a bold label", "- no\n\n**Acceptance criteria:**\n- yes\n\n**Notes**\n- no", ["yes"]],
    ["a plain label", "- no\n\nACCEPTANCE CRITERIA:\n* yes\n# Next\n- no", ["yes"]],
    ["a section of prose", "# Criteria\nOne\nrule.\n\nAnother.", ["One rule.", "Another."]],
    ["a task list among bullets", "- no\n\nText\n\n- [ ] yes\n\n- [X] also", ["yes", "also"]],
    ["bare bullets", "---\ntags:\n- no\n---\nText\n- yes\n- yes\n```\n- no\n```", ["yes"]],
    ["a Gherkin block", "- no\n```gherkin\nGiven a\nThen b\n```", ["Given a. Then b"]],
  ])("are found under %s", async (_, text, criteria) => {
    expect(await parseCriteria(text)).toEqual(criteria);
  });

  it("are never taken from elsewhere when their section is empty", async () => {
    const form = "- background\n### Acceptance criteria\n\n_No response_";
    await expect(parseCriteria(form, "a.md")).rejects.toThrow("No criteria were found in a.md.");
  });

  it("are each bullet, whatever the marker and line ends", async () => {
    const sentences = fc.uniqueArray(fc.stringMatching(/^[a-zé]{1,8}( [a-z0-9]{1,8}){0,4}$/), {
      minLength: 1,
    });
    const marker = fc.constantFrom("- ", "* ", "+   ", "1. ", "- [ ] ");
    const end = fc.constantFrom("\n", "\r\n", " \n\n");
    await fc.assert(
      fc.asyncProperty(sentences, marker, end, async (criteria, start, lineEnd) => {
        const lines = ["\uFEFF# Acceptance criteria", ...criteria.map((each) => start + each)];
        expect(await parseCriteria(lines.join(lineEnd))).toEqual(criteria);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});

describe("criteria from Gherkin", () => {
  it.each([FEATURE, `\uFEFF${FEATURE.replaceAll("\n", "\r\n")}`])(
    "are its scenarios, with backgrounds and each row of an outline",
    async (text) => {
      expect(await parseCriteria(text)).toEqual([
        'Receipt: Given an empty car park. When I pay: [coin | count; 50 | 2]. Then I get "Paid"',
        "15 minutes: Given an empty car park. Given it is Monday. Then the fee is 0",
        "16 minutes: Given an empty car park. Given it is Monday. Then the fee is $&",
      ]);
    },
  );

  it("may be in another language", async () => {
    const text = "# language: fr\nFonctionnalité: F\nScénario: S\nSoit a\nAlors b";
    expect(await parseCriteria(text)).toEqual(["S: Soit a. Alors b"]);
  });

  it("name the line of a mistake", async () => {
    await expect(parseCriteria("Scenario: S\nGiven a\nnonsense")).rejects.toMatchObject({
      failure: { details: [expect.stringMatching(/^line 3: .*nonsense/)] },
    });
  });
});

describe("any text", () => {
  const outline = "Scenario Outline: S\nGiven <a>\nExamples:\n|a|\n";
  it.each([
    ["a".repeat(100_001), "more than 100000 characters"],
    ["> - a\nb\n".repeat(2501), "more than 5000 lines"],
    [`${"> ".repeat(40_000)}a`, "nested too deeply"],
    [`${"- ".repeat(40_000)}a`, "nested too deeply"],
    [outline + "|1|\n".repeat(201), "more than 200 criteria"],
    [`${outline}|${"a".repeat(4001)}|`, "more than 4000 characters"],
  ])("past a limit is refused (%#)", async (text, cause) => {
    await expect(parseCriteria(text)).rejects.toThrow(cause);
  });

  it("gives criteria or a failure to read", async () => {
    const line = fc.constantFrom(
      ...`${ISSUE}${FEATURE}\`\`\`gherkin\n> -\n# language: x`.split("\n"),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(line, { maxLength: 20 }), async (lines) => {
        const result = await parseCriteria(lines.join("\n")).catch((error: unknown) => error);
        expect(result instanceof RunFailure || (result as string[]).every(Boolean)).toBe(true);
      }),
      { seed: 7, numRuns: 200 },
    );
  });
});

describe("the forms that criteria take", () => {
  it.each([
    ["- no\n# 2. Acceptance_tests (draft):\n- yes", "", ["yes"]],
    ["- no\n# Acceptance - criterion\n- yes", "", ["yes"]],
    ["- one\n# Exit criteria\n- two\n# Criteria for later\n- three", "", ["one", "two", "three"]],
    ["- no\n\nAcceptance Criteria\n\n- yes\n\n__Notes__\n\n- no", "", ["yes"]],
    ["- one\n\nCriteria\n\n- two", "", ["one", "two"]],
    ["# Criteria\n- one\n# Notes\n- no\n# Criteria\n- two", "", ["one", "two"]],
    [
      "# Criteria\nRules:\n\nSay: one\n\n**Two** too\n\n```\nno\n```",
      "",
      ["Say: one", "**Two** too"],
    ],
    ["# Criteria\n- one\n\n**Given** a\nthen b\n\nNot Given", "", ["one", "**Given** a then b"]],
    ["> - one\n>   more <!-- open", "", ["one more"]],
    ["- Fees.\n  - at 1.5:\n    - one\n-\n  - two\n-", "", ["Fees: at 1.5: one", "two"]],
    ["- one [x]\n\n  ```\n  code\n  ```\n\n  # no", "", ["one [x] code"]],
    ["- no\n\nText\n\n- [ ] one\n- two", "", ["one", "two"]],
    ["| No. | Rule |\n|-|-|\n| 1 | one |\n| 2 | |", "", ["one"]],
    ["| ID | Paid | Notes |\n|-|-|-|\n| 1 | 5 | |\n| 2 | | late |", "", ["Paid: 5", "Notes: late"]],
    ["- no\n```Feature\nGiven a\n```\n```features\nGiven b\n```", "", ["Given a"]],
    ["Intro\n\n---\nkey: a\n- one\n\n---\n", "", ["one"]],
    ["Given a\rWhen b\rThen c", "a.feature", ["Given a. When b. Then c"]],
    ["# Criteria\nPay in **cents**", "", ["Pay in **cents**"]],
    ["Given a\rThen b", "a.FEATURE", ["Given a. Then b"]],
    ["Scenario: S\nGiven a\n- one", "a.feature.md", ["one"]],
    ["# why\n\n@tag\n  Scenario: S\n  Given a", "a.md.txt", ["S: Given a"]],
    ["Feature: F\n- one, When asked", "", ["one, When asked"]],
    ["Feature: F\n```gherkin\nGiven a\n```", "", ["Given a"]],
    ["A Scenario: S\nGiven a\n- one", "", ["one"]],
    [
      "Scenario: Empty\nScenario Template: S\nGiven <a> <other>\nExamples:\n|a|\n|1|\nExamples:",
      "",
      ["S: Given 1 <other>"],
    ],
    ["  Example: S\nGiven a Feature: b", "a.feature", ["S: Given a Feature: b"]],
    ["  Ability: F\nExample: S\nGiven a", "a.feature", ["S: Given a"]],
  ])("%j in %j holds %j", async (text, fileName, criteria) => {
    expect(await parseCriteria(text, fileName)).toEqual(criteria);
  });

  it("may reach each limit", async () => {
    const bullets = Array.from({ length: 199 }, (_, at) => `- ${at}\n`).join("");
    const text = `${bullets}- ${"a".repeat(4000)}${"\n".repeat(4800)}`.padEnd(100_000, "a");
    expect(await parseCriteria(text)).toHaveLength(200);
  });

  it.each([
    ["Nothing", "No criteria were found.", [], "List them as bullets"],
    ["a".repeat(100_001), "The text has more", [], "Import only the part"],
    ["\n".repeat(5000), "5000 lines", [], "Import a part"],
    ["- a\n".repeat(201), "200 criteria", [], "Import a part"],
    [`Intro\n${"1. ".repeat(20)}a`, "too deeply", [], "Flatten"],
    [`- a\n${" ".repeat(100)}b`, "too deeply", [], "Flatten"],
    [`- ${"a".repeat(4001)}`, "4000 characters", [`${"a".repeat(60)}…`], "Split it"],
    [
      `Scenario: S\n${"Given a\n".repeat(10)}${"z".repeat(400)}`,
      "Gherkin cannot be read",
      [expect.stringMatching(/^(?=line 12: ).{300}$/)],
      "Correct it",
    ],
  ])("are refused with advice (%#)", async (text, message, details, advice) => {
    await expect(parseCriteria(text)).rejects.toMatchObject({
      failure: {
        kind: "bad-usage",
        message: expect.stringContaining(message),
        details,
        advice: expect.stringContaining(advice),
      },
    });
  });
});
