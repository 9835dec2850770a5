import { expect, test } from "vitest";
import { breaches, oneOf, wholeFrom } from "../fixtures/schemas.ts";
import { configJsonSchema } from "./config-json-schema.ts";
import { configSchema } from "./config-schema.ts";
import { MAX_CONFIG_LENGTH, parseConfig } from "./proctor-config.ts";
import { usualRoomsConfig } from "./rooms-config.ts";
import { nearest } from "./suggest-key.ts";

const whole = (place, least, most) => [place, [least, most], [least - 1, most + 1, least + 0.5]];
const upTo = (place, most) => [place, [0.5, most], [0, most + 1]];
const named = (size, value) =>
  Object.fromEntries(Array.from({ length: size }, (_, at) => [`a${at}`, value]));

function failureOf(text) {
  try {
    return parseConfig(text);
  } catch (error) {
    return error.failure;
  }
}

test("what is not set has its usual value", () => {
  expect(parseConfig("")).toEqual({
    services: {},
    env: {},
    setup: [],
    projects: new Map(),
    models: {},
    score: { paths: [], exclude: [], testTimeout: 120, budget: 600, slowSuite: 20 },
    check: { editable: [], static: [], behaviourChange: "note", budget: 120 },
    repair: { attempts: 10, unit: false },
    pullRequests: { block: false },
  });
  expect(usualRoomsConfig()).toEqual({
    scenarios: "qa/scenarios",
    bundle: [],
    shell: true,
    fixtures: {},
    parallel: 2,
    variants: new Map(),
    apps: new Map(),
    screens: new Map(),
    evidence: new Map(),
    limits: { turns: 40, minutes: 15, tokens: 2_000_000 },
  });
});

test.each(["cli", "mcp", "terminal", "web"])("an app of kind %s needs only its command", (kind) => {
  expect(parseConfig(`rooms: { apps: { a: { ${kind}: " run " } } }`).rooms.apps.get("a")).toEqual({
    kind,
    command: "run",
    help: "",
    env: {},
    port: 3000,
    rows: 40,
    columns: 120,
  });
});

test("screens, evidence and variants are kept by name", () => {
  const { rooms } = parseConfig(`rooms:
  apps: { a: { terminal: top }, b: { web: serve } }
  screens: { one: { app: a, keys: q }, two: { app: b, path: /cart, help: " The cart " } }
  evidence: { rows: { run: count } }
  variants: { big: { env: { N: 9 } } }`);
  expect([...rooms.screens, ...rooms.evidence, ...rooms.variants]).toEqual([
    ["one", { app: "a", path: "/", keys: ["q"], help: "" }],
    ["two", { app: "b", path: "/cart", keys: [], help: "The cart" }],
    ["rows", { run: "count", help: "" }],
    ["big", { fixtures: {}, env: { N: "9" } }],
  ]);
});

test.each([
  upTo("score.testTimeout", 86_400),
  upTo("score.budget", 604_800),
  upTo("score.slowSuite", 604_800),
  upTo("check.budget", 86_400),
  upTo("models.timeout", 3600),
  upTo("rooms.limits.minutes", 120),
  whole("repair.attempts", 1, 100),
  whole("services.redis.port", 1024, 65_535),
  whole("rooms.apps.a.port", 1024, 65_535),
  whole("rooms.apps.a.rows", 5, 100),
  whole("rooms.apps.a.columns", 20, 300),
  whole("rooms.limits.turns", 1, 500),
  whole("rooms.parallel", 1, 16),
  wholeFrom("rooms.limits.tokens", 1000),
  wholeFrom("models.replyTokens", 256),
  oneOf("check.behaviourChange", "note approve"),
  ["score.threshold", [0, 100, " 80 % ", "7.5"], [-1, 101, "80 percent", "8 0", true]],
  ["models.budget.dollars", [2, " $ 2.50 ", "10"], [0, "$0", "2 dollars", "1e3"]],
  ["models.coder", ["openai/m", null], ["llama", 5]],
  ["services.postgres.user", ["_a-1", "a".repeat(63)], ["1a", "a b", "a".repeat(64)]],
  ["services", [null, [null], "redis"], [5]],
  ["install", ["a"], [" ", 5]],
  ["env", [null, { _a1: false }], [{ "a-b": 1 }, { a: [] }]],
  ["projects", [named(500, null)], [named(501, null)]],
  ["projects.a.playwright", [false, "e2e"], [5]],
  [
    "rooms.variants",
    [named(100, null), { ["A".repeat(40)]: null }],
    [named(101, null), { ["a".repeat(41)]: null }, { _a: null }],
  ],
  ["rooms.skill", ["a..b", "a/c:/d"], ["C:\\a", "c:/a", "\\a", "a/../b"]],
  ["rooms.bundle", [["a", "b"]], [["a", "../b"]]],
  [
    "rooms.fixtures",
    [{ bundles: "a", "my/task.md": "a" }],
    [".", "bundle", "./bundle/ab", "RULES.md", "questions.md", " /a"].map((place) => ({
      [place]: "a",
    })),
  ],
])("%s keeps to its bounds", (...rule) => {
  expect(breaches(configSchema, { rooms: { apps: { a: { cli: "run" } } } }, [rule])).toEqual([]);
});

test("a model's name is read into its provider and model", () => {
  expect(parseConfig("models: { coder: gpt-9 }").models).toEqual({
    coder: { provider: "openai", model: "gpt-9" },
  });
});

test.each([
  ["env: { A: [] }", "line 1: env.A: Expected text or a number"],
  ["setup: { a: b }", "line 1: setup: Expected text, or a list of it"],
  ["score: { threshold: [] }", "Expected a percentage"],
  ["services: { postgres: { user: a b } }", "Expected letters, digits"],
  ["projects: { a: { playwright: 1 } }", "Expected true, false or a folder"],
  ["models: { coder: llama }", "The providers are anthropic, openai, gemini, openai-compatible."],
  ["models: { budget: { dollars: much } }", "Expected dollars"],
  [JSON.stringify({ projects: named(501, null) }), "At most 500 projects"],
  [JSON.stringify({ rooms: { variants: named(101, null) } }), "At most 100"],
  ["rooms: { apps: { a: { cli: x } }, screens: { b: { app: a } } }", "a terminal or web app"],
  ["setup:\n  - a\n  - ' '", "line 3: setup.1"],
  ["#".repeat(MAX_CONFIG_LENGTH + 1), "longer than 100000"],
  ["\0test: a", "line 1: This is not UTF-8"],
])("mistake %# says what is expected", (text, detail) => {
  expect(failureOf(text)).toEqual({
    kind: "bad-config",
    message: "proctor.yaml cannot be read.",
    details: [expect.stringContaining(detail)],
    advice: expect.stringContaining("Correct it"),
  });
});

test("mistakes come in the order of their lines, twenty at most", () => {
  expect(
    failureOf("repair: 1\ntest: 5\ninstall: 5").details.map((line) => line.slice(0, 6)),
  ).toEqual(["line 1", "line 2", "line 3"]);
  expect(failureOf(JSON.stringify(named(30, 1))).details).toHaveLength(20);
  expect(failureOf("test: a\n".repeat(30)).details).toEqual(
    Array(20).fill(expect.not.stringContaining("in quotes")),
  );
});

test.each([
  ["environment", "env"],
  ["ignore", "exclude"],
  ["include", "paths"],
  ["mutate", "paths"],
  ["packages", "projects"],
  ["workspaces", "projects"],
  ["PG", "postgres"],
  ["valkey", "redis"],
  ["time_out", "score.testTimeout"],
  ["pahts", "paths"],
  ["pxxxs", undefined],
  ["tastTameaut", "score.testTimeout"],
])("the key %s is taken for %s", (typed, meant) => {
  expect(
    nearest(typed, [
      "env",
      "exclude",
      "paths",
      "projects",
      "postgres",
      "redis",
      "score.testTimeout",
    ]),
  ).toBe(meant);
});

test("an editor has a sentence for each setting, but for sections and those that explain themselves", () => {
  const undescribed = (schema, path) => {
    const table = schema.anyOf?.find((each) => each.properties) ?? schema;
    const children = {
      ...table.properties,
      ...(table.additionalProperties && { "*": table.additionalProperties }),
    };
    const own = schema.description?.endsWith(".") ? [] : [path];
    return [
      ...own,
      ...Object.entries(children).flatMap(([key, child]) => undescribed(child, `${path}/${key}`)),
    ];
  };
  const plain =
    /^$|^\/(score|check|models|repair|pullRequests)$|\*$|\/(user|database|input|output)$|\/(limits|budget)\/|variants\/\*\/env$/;
  const schema = configJsonSchema();
  expect(undescribed(schema, "").filter((path) => !plain.test(path))).toEqual([]);
  expect(schema).toMatchObject({
    title: "proctor.yaml",
    $schema: expect.stringContaining("draft-07"),
  });
});

test("a mistake in the whole file names no key, and one in a table leaves the rest readable", () => {
  expect(failureOf("- a").details).toEqual([expect.stringMatching(/^line 1: Invalid input/)]);
  expect(failureOf("repair: { attempts: }").details).toEqual([
    expect.stringContaining("repair.attempts"),
  ]);
  expect(failureOf("rooms: { apps: 5, screens: { a: { app: b } } }").details).toEqual([
    expect.stringContaining("rooms.apps"),
  ]);
});

test.each([
  [" +10.25 ", 10.25],
  [".25", 0.25],
  ["5.", 5],
])("%j in quotes is the number %d", (typed, budget) => {
  expect(parseConfig(`score: { budget: "${typed}" }\nrooms:`).score.budget).toBe(budget);
});

test.each(["```", "```YML  "])("a file may be fenced by %j, after blank lines", (fence) => {
  expect(parseConfig(` \n${fence}\ntest: a\n\`\`\`\n \n`).test).toBe("a");
});
