import { parseConfig } from "@proctor/core";
import { expect, test } from "vitest";
import { isOffLimits } from "../fixing/off-limits.ts";
import { checkAgainstProduct } from "./check-scenarios.ts";
import { chooseRooms } from "./choose-rooms.ts";
import { planRooms } from "./plan-rooms.ts";
import { readScenario } from "./read-scenario.ts";

const { rooms: config } = parseConfig(`
rooms:
  build: make
  rules: qa/RULES.md
  fixtures: { a.txt: qa/a.txt, b.txt: qa/b.txt }
  evidence: { count: { run: 'python3 "$PRODUCT/qa/count.py" --all' } }
  variants:
    small: { fixtures: { a.txt: qa/small.txt }, env: { SIZE: 1 } }
    large:
`);
const scenario = (name, meta = "", rest = "") =>
  readScenario(
    `${name}.md`,
    `+++\ntitle = "T"\n${meta}\n+++\n## Prompt\nGo.\n## Must\n- Be so.\n${rest}`,
  ).scenario;
const plans = planRooms(
  [
    scenario("01_first_use", 'fixtures = { "b.txt" = "qa/own.txt" }'),
    scenario("02_export", 'configs = ["small", "large", "unknown"]'),
    scenario("11_slack", 'needs = "a person"'),
  ],
  config,
);
const chosen = (...args) => chooseRooms(plans, ...args).map(({ planned }) => planned.label);

test.each([
  [[], ["01_first_use", "02_export.small", "02_export.large"]],
  [["1"], ["01_first_use"]],
  [
    ["11", "First-Use"],
    ["01_first_use", "11_slack"],
  ],
  [["qa/scenarios/01_first_use.md"], ["01_first_use"]],
  [["export.large"], ["02_export.large"]],
])("%j picks %j", (picks, labels) => {
  expect(chosen(picks)).toEqual(labels);
});

test("a variant narrows the choice, and what picks nothing is refused", () => {
  expect(chosen([], "small")).toEqual(["02_export.small"]);
  expect(() => chosen(["1"], "small")).toThrow("None of those scenarios names the variant small.");
  expect(() => chosen(["1", "3"])).toThrow("There is no scenario 3.");
});

test("a scenario's fixtures replace the product's, and a variant's replace both", () => {
  expect(plans[0].fixtures).toEqual({ "a.txt": "qa/a.txt", "b.txt": "qa/own.txt" });
  expect(plans[1]).toMatchObject({ fixtures: { "a.txt": "qa/small.txt" }, env: { SIZE: "1" } });
});

test("what a scenario asks of the product is an error only once a product is described", () => {
  const asking = scenario(
    "01_a",
    'variants = ["tiny"]',
    "## Screen\nPut up `cart`.\n## Live check\nTry it.",
  );
  const levels = (product) => checkAgainstProduct("/", [asking], product).map(({ level }) => level);
  expect(levels(config)).toEqual(["error", "error", "warning"]);
  expect(levels(undefined)).toEqual(["warning", "warning", "warning"]);
});

test("a fix may change the product, and nothing of the test", () => {
  const test = [
    "qa/scenarios/01_a.md",
    "QA/Scenarios/new.md",
    "proctor.yaml",
    "qa/RULES.md",
    "qa/own.txt",
    "qa/small.txt",
    "qa/count.py",
    "../x",
    ".github/ci.yml",
  ];
  const product = ["README.md", "src/app.py", "qa/scenarios.md"];
  expect([...test, ...product].filter((path) => isOffLimits(path, { config, plans }))).toEqual(
    test,
  );
});
