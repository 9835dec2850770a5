import { describe, expect, test } from "vitest";
import { outcomeOf, triedIn } from "../attempts.ts";
import { comparedValues } from "./compared-values.ts";
import { fileLocator } from "./locate-file.ts";
import { parseError } from "./parse-error.ts";
import { parseReport } from "./read-report.ts";

const PATHS = [
  "e2e/pay.spec.ts",
  "src/cart.test.js",
  "src/cart.js",
  "src/my dir/é.js",
  "shop/cart.py",
  "tests/test_cart.py",
  "java/shop/CartTest.java",
  "api/lib/a.js",
  "web/lib/a.js",
  "lib/b.js",
  "web/lib/b.js",
];
const locate = fileLocator("/shop/", new Set(PATHS), "");

test.each([
  ["/shop/src/new.js", {}, "src/new.js"],
  ["/ci/work/src/cart.js", {}, "src/cart.js"],
  ["C:\\work\\src\\cart.js", {}, "src/cart.js"],
  ["file:///C:/work/src/my%20dir/%C3%A9.js", {}, "src/my dir/é.js"],
  ["file:///shop/100%/a.js", {}, "100%/a.js"],
  ["../e2e/./pay.spec.ts", {}, "e2e/pay.spec.ts"],
  ["/shop/node_modules/src/cart.js", {}, undefined],
  ["/usr/lib/python3.12/shop/cart.py", {}, undefined],
  ["absent.js", {}, undefined],
  ["/shop/my_node_modules/a.js", {}, "my_node_modules/a.js"],
  ["/shop/src/node:a.js", {}, "src/node:a.js"],
  ["node:src/cart.js", {}, undefined],
  ["/venv/site-packages/shop/cart.py", {}, undefined],
  ["C:/ci/lib/b.js", { near: "web/a.test.js" }, "lib/b.js"],
  ["shop/cart.py", { whole: true }, "shop/cart.py"],
  ["lib/a.js", {}, undefined],
  ["lib/a.js", { near: "web/a.test.js" }, "web/lib/a.js"],
  ["/ci/api/lib/a.js", { near: "web/a.test.js" }, "api/lib/a.js"],
  ["lib/b.js", {}, "lib/b.js"],
  ["lib/b.js", { near: "web/a.test.js" }, "web/lib/b.js"],
  ["/ci/lib/b.js", { near: "web/a.test.js" }, "lib/b.js"],
  ["other/cart.py", {}, "shop/cart.py"],
  ["other/cart.py", { whole: true }, undefined],
])("the path %s, with %j, is the repository's %s", (given, how, expected) => {
  expect(locate(given, how)).toBe(expected);
});

test.each([
  ["expected 4 to be 3 // Object.is equality", "3", "4"],
  ["expected [ 4 ] to deeply equal [ 3 ]", "[ 3 ]", "[ 4 ]"],
  ["expected 4 to be close to 3, received difference is 1", "3", "4"],
  ["expected 4 to be greater than 5", undefined, undefined],
  ["The due\nassert 4 == 3\n + where 4 = total()", "3", "4"],
  ["assert 4 is None", "None", "4"],
  ["assert None is not None", undefined, undefined],
  ["Expected values to be strictly equal:\n\n4 !== 3", "3", "4"],
  ["expected:<3> but was:<4>", "3", "4"],
  ["due ==> expected: <3> but was: <4>", "3", "4"],
  ['expect(a)\n\nExpected string: "3"\nReceived string: "4"', '"3"', '"4"'],
  ["expected:\n  3\n but was:\n  4", "3", "4"],
  ["Expected: 3", undefined, undefined],
  ["expected 40 to strictly equal 30", "30", "40"],
  ["expected 40 to equal 30", "30", "40"],
  ["assert 40 == 30", "30", "40"],
  ["40 != 30", "30", "40"],
  ["expected: <30> but was: <40>", "30", "40"],
  ["a ==> expected: <30> but was: <40>", "30", "40"],
  ["a ==> expected: <3> but was: <4> again", undefined, undefined],
  ["unexpected:<3> but was:<4>", undefined, undefined],
  ["expected:<3> but was:<4> again", undefined, undefined],
  ["I expected 4 to be 3", undefined, undefined],
  ["I assert 4 == 3", undefined, undefined],
  ["Received: 4", undefined, undefined],
  ["Not Expected: 3\nReceived: 4", undefined, undefined],
  ["Expected: 3\nNot Received: 4", undefined, undefined],
  ["Expected: 3\nReceived: 4\n- Expected\n- 1", "3", "4"],
  ["a - Expected\n+ Received\n- 3\n+ 4", undefined, undefined],
  ["- Expected\na + Received\n- 3\n+ 4", undefined, undefined],
  [`4 != 3${" ".repeat(495)}`, undefined, undefined],
  [
    "- Expected  - 1\n+ Received  + 1\n\n@@ -1 @@\n  [\n-   3,\n+   4,\n  ]\n\nCall log:\n  - a",
    "[ 3, ]",
    "[ 4, ]",
  ],
  ["expect(a)\n- Expected\n+ Received\n\n- 3\n+ 4", "3", "4"],
  ["a\nb\nc\n4 != 3", undefined, undefined],
])("%j expected %j, and got %j", (message, expected, actual) => {
  expect(comparedValues(message)).toEqual({ expected, actual });
});

test.each([
  [
    "Node",
    `\u001B[31mTypeError\u001B[39m [ERR_X]: No total\n  really\n    at total (/shop/src/cart.js:2:9)\n    at run (node:internal/a:1:1)\n    at async /shop/src/cart.test.js:5:3`,
    { name: "TypeError", message: "No total\n  really" },
    "src/cart.test.js:5 src/cart.js:2",
  ],
  [
    "Vitest",
    "AssertionError: expected 4 to be 3\n ❯ total src/cart.js:2:9\n ❯ src/my dir/é.js:5:3",
    { name: "AssertionError", message: "expected 4 to be 3", expected: "3", actual: "4" },
    "src/my dir/é.js:5 src/cart.js:2",
  ],
  [
    "Jest",
    "  ● Test suite failed to run\r\n\r\n    Cannot load\r\n      it\r\n\r\n    > 1 | load();\r\n        | ^\r\n\r\n      at Object.<anonymous> (src/cart.test.js:1:1)",
    { name: "Error", message: "Cannot load\n  it" },
    "src/cart.test.js:1",
  ],
  [
    "Playwright",
    "Error: 4 != 3\n\n  Error Context: test-results/a.md",
    { name: "Error", message: "4 != 3" },
    "",
  ],
  [
    "pytest",
    "def test_it():\n>       assert total() == 3\nE       assert 4 == 3\nE        +  where 4 = total()\n\ntests/test_cart.py:5: AssertionError",
    {
      name: "AssertionError",
      message: "assert 4 == 3\n+  where 4 = total()",
      expected: "3",
      actual: "4",
    },
    "tests/test_cart.py:5",
  ],
  [
    "pytest, of a chain",
    "E   KeyError: 1\nshop/cart.py:2: KeyError\nDuring handling of the above exception:\ntests/test_cart.py:5: in test_it\nshop/cart.py:4: in total\nE   shop.CartError: Empty",
    { name: "shop.CartError", message: "Empty" },
    "tests/test_cart.py:5 shop/cart.py:4",
  ],
  [
    "pytest, of bad syntax",
    'E     File "/shop/tests/test_cart.py", line 3\nE       def (\nE   SyntaxError: invalid syntax',
    { name: "SyntaxError", message: "invalid syntax" },
    "tests/test_cart.py:3",
  ],
  [
    "Python",
    'Traceback (most recent call last):\n  File "/shop/shop/cart.py", line 2, in total\n    a()\nValueError: No',
    { name: "ValueError", message: "No" },
    "shop/cart.py:2",
  ],
  [
    "Java",
    "java.lang.AssertionError: expected:<3> but was:<4>\n\tat org.junit.CartTest.fail(CartTest.java:89)\n\tat app//shop.CartTest.adds(CartTest.java:7)",
    {
      name: "java.lang.AssertionError",
      message: "expected:<3> but was:<4>",
      expected: "3",
      actual: "4",
    },
    "java/shop/CartTest.java:7",
  ],
])("an error is read as %s prints it", (_, printed, expected, places) => {
  const { frames, ...error } = parseError(printed, locate);
  expect(error).toEqual(expected);
  expect(frames.map(({ file, line }) => `${file}:${line}`).join(" ")).toBe(places);
});

test("a frame that fits two files is of the one that is nearer the test", () => {
  expect(parseError("Error\n at lib/a.js:2:1", locate, "api/a.test.js").frames).toEqual([
    { file: "api/lib/a.js", line: 2 },
  ]);
});

/** A line for each test, each file that failed whole, and each stray error. */
function linesOf(text) {
  const read = parseReport(text, "report", locate);
  const tests = triedIn([read]).map((it) => {
    const errors = it.attempts.flatMap(({ error }) => error?.message ?? []);
    return [it.file, it.project ?? [], it.titles, outcomeOf(it), errors].flat().join("|");
  });
  return [
    ...tests,
    ...read.uncollected.map(({ file, error }) => `${file}!${error.message}`),
    ...read.strayErrors.map(({ message }) => `!${message}`),
    ...(read.wasInterrupted ? ["interrupted"] : []),
  ];
}

describe("JUnit XML", () => {
  const failure = "<failure>Error: No</failure>";
  const testcase = (classname, name, inside = "", more = "") =>
    `<testcase classname="${classname}" name="${name}" ${more}>${inside}</testcase>`;
  const report = (cases, suite = "", top = "") =>
    `<testsuites ${top}><testsuite ${suite}>${cases}</testsuite></testsuites>`;
  const java = (inside) => report(testcase("shop.CartTest$Empty", "adds", inside));
  const JAVA = "java/shop/CartTest.java|Empty|adds";

  test.each([
    [
      report(testcase("tests.test_cart.TestCart", "test_it[1]")),
      "tests/test_cart.py|TestCart|test_it[1]|passed",
    ],
    [
      report(testcase("", "tests.test_cart", '<error message="collection failure">E   No</error>')),
      "tests/test_cart.py!No",
    ],
    [
      report(testcase("src/cart.test.js", "cart &gt; adds", "<skipped/>"), 'hostname="ci"'),
      "src/cart.test.js|cart|adds|skipped",
    ],
    [
      report(testcase("src/cart.test.js", "src/cart.test.js", failure), 'name="src/cart.test.js"'),
      "src/cart.test.js!No",
    ],
    [report(testcase("a", "b", failure), 'name="vitest unhandled errors"'), "!No"],
    [
      report(testcase("Test suite failed to run", "src/cart.test.js", failure)),
      "src/cart.test.js!No",
    ],
    [
      report(
        testcase("cart adds up", "cart adds up", "", 'file="src/cart.test.js"'),
        'name="cart"',
      ),
      "src/cart.test.js|cart|adds up|passed",
    ],
    [
      report(testcase("cart", "adds"), 'name="/ci/src/cart.test.js"'),
      "src/cart.test.js|adds|passed",
    ],
    [
      report(
        testcase(" adds", " adds", "<failure>Error: No\n at src/cart.test.js:1:1</failure>"),
        'name="ad"',
      ),
      "src/cart.test.js|adds|failed|No",
    ],
    [
      report(
        testcase(
          "pay.spec.ts",
          "[webkit] pay › once",
          "<failure>\n  [webkit] › pay.spec.ts:3:1 › pay › once\n\n    Test timeout of 9ms exceeded.\n\n    Error: No</failure>",
        ),
        'hostname="webkit"',
        'id=""',
      ),
      "e2e/pay.spec.ts|webkit|pay|once|failed|No",
    ],
    [
      report(
        testcase("pay.spec.ts", "pay", "<failure>Test timeout of 9ms exceeded.\n</failure>"),
        "",
        'id=""',
      ),
      "e2e/pay.spec.ts|pay|failed|Test timeout of 9ms exceeded.",
    ],
    [report(testcase("Cart", "adds"), 'file="spec/cart.rb"'), "spec/cart.rb|Cart|adds|passed"],
    [report(testcase("", "adds")), "|adds|passed"],
    [report(testcase("cart adds", "cart adds"), 'name="cart"'), "|cart|adds|passed"],
    [report(testcase("a.json", "adds"), 'name="b.js.map"'), "|a.json|adds|passed"],
    [report(testcase("a.mts", "b › c")), "a.mts|b › c|passed"],
    [report(testcase("a.js", "a.js"), 'name="b"'), "|a.js|passed"],
    [report(testcase("tests.test_cart.a b", "adds")), "|tests.test_cart.a b|adds|passed"],
    [
      report(testcase("tests", "gone", '<error message="collection failure"/>')),
      "tests.gone!collection failure",
    ],
    [
      report(testcase("a", "b", '<failure type="KeyError"/>', 'file="c.rb"'), 'file="d.rb"'),
      "c.rb|a|b|failed|",
    ],
    [
      report(`${testcase("a", "b", "<failures/><myerror/>")}<error>No</error><skipped/>`),
      "|a|b|passed",
    ],
    [
      java("<failure>A<system-err>Log</system-err>#x1B[31mB&#x1f;&#12;\tC</failure>D"),
      `${JAVA}|failed|AB\tC`,
    ],
    [
      java("<flakyFailure>No</flakyFailure><rerunError>Again</rerunError>"),
      `${JAVA}|failed|No|Again`,
    ],
    [java('<failure type="KeyError" message="No"> </failure>'), `${JAVA}|failed|No`],
    [
      java("<failure><![CDATA[&#27;[31mA<b]]>\u0001&#0;</failure><error>Later</error>"),
      `${JAVA}|failed|A<b`,
    ],
    [java(`${failure}<rerunFailure>Again</rerunFailure>`), `${JAVA}|failed|No|Again`],
    [java("<flakyError>No<system-out>Log</system-out></flakyError>text"), `${JAVA}|flaky|No`],
  ])("%s is %s", (xml, line) => {
    expect(linesOf(xml)).toEqual([line]);
  });

  test("names a failure's attachments", () => {
    const xml = java(`${failure}<system-out>Log\n[[ATTACHMENT|a/trace.zip]]\n</system-out>`);
    expect(parseReport(xml, "", locate).tests).toMatchObject([
      { name: "Empty > adds", attachments: ["a/trace.zip"] },
    ]);
  });
});

describe("Jest's and Vitest's JSON", () => {
  const report = (file, more) =>
    JSON.stringify({
      numTotalTests: 1,
      testResults: [
        { name: "/ci/src/cart.test.js", status: "failed", assertionResults: [], ...file },
      ],
      ...more,
    });
  const adds = (result) => ({ ancestorTitles: ["", "cart"], title: "adds", ...result });
  const ran = (result, more) =>
    report({ status: "passed", assertionResults: [adds(result)] }, more);
  const ADDS = "src/cart.test.js|cart|adds";

  test.each([
    [ran({ status: "passed", invocations: 1 }), [`${ADDS}|passed`]],
    [ran({ status: "todo" }, { wasInterrupted: true }), [`${ADDS}|skipped`, "interrupted"]],
    [ran({ status: "passed", failureMessages: ["No"] }), [`${ADDS}|flaky|No`]],
    [ran({ status: "passed", retryReasons: ["No"] }), [`${ADDS}|flaky|No`]],
    [ran({ status: "passed", invocations: 2 }), [`${ADDS}|flaky|The report has no error.`]],
    [report({ message: "Error: No" }), ["src/cart.test.js!No"]],
    [report({ name: "a\\b.js" }), ["a/b.js!The file failed."]],
    [
      report({
        assertionResults: [
          adds({ status: "passed" }),
          adds({ status: "failed", failureMessages: ["No"] }),
        ],
      }),
      [`${ADDS}|passed`, `${ADDS}|failed|No`],
    ],
    [`${ran({ status: "passed" })}\nFile | % Lines`, [`${ADDS}|passed`]],
    [`${JSON.stringify(JSON.parse(ran({ status: "passed" })), null, 1)}\nDone`, [`${ADDS}|passed`]],
  ])("%s is %j", (text, lines) => {
    expect(linesOf(text)).toEqual(lines);
  });
});

describe("Playwright's JSON", () => {
  const report = (tests, errors = []) => {
    const file = "pay.spec.ts";
    const inner = { title: "", file, specs: [{ title: "once", tests }] };
    const suites = [{ title: file, file, suites: [{ title: "pay", file, suites: [inner] }] }];
    return JSON.stringify({ config: { rootDir: "/ci/e2e" }, suites, errors });
  };
  const tried = (...results) => ({ results });
  const failed = (...errors) => ({ status: "failed", errors });
  const PASSED = { status: "passed" };
  const TIMEOUT = { message: "Test timeout of 9ms exceeded." };
  const ONCE = "e2e/pay.spec.ts|pay|once";
  const location = { file: "/ci/e2e/pay.spec.ts", line: 3 };

  test.each([
    [report([tried()]), [`${ONCE}|skipped`]],
    [report([tried({ status: "skipped" })]), [`${ONCE}|skipped`]],
    [report([tried({ status: "interrupted" })]), [`${ONCE}|skipped`, "interrupted"]],
    [
      report([tried(failed({ message: "Short", stack: "Error: No" }), PASSED)]),
      [`${ONCE}|flaky|No`],
    ],
    [report([tried(PASSED), tried(failed({ value: "7" }))]), [`${ONCE}|flaky|7`]],
    [report([tried(failed(TIMEOUT, { message: "No" }))]), [`${ONCE}|failed|No`]],
    [report([tried(failed(TIMEOUT))]), [`${ONCE}|failed|${TIMEOUT.message}`]],
    [report([{ ...tried(failed()), expectedStatus: "failed" }]), [`${ONCE}|passed`]],
    [
      report([{ ...tried(PASSED), expectedStatus: "failed" }]),
      [`${ONCE}|failed|Expected to be failed, but passed.`],
    ],
    [
      report(["a", "b"].map((projectName) => ({ ...tried(PASSED), projectName }))),
      ["e2e/pay.spec.ts|a|pay|once|passed", "e2e/pay.spec.ts|b|pay|once|passed"],
    ],
    [
      report([], [{ message: "No", location }, { message: "No tests found" }]),
      ["e2e/pay.spec.ts!No"],
    ],
    [report([], [{ stack: "No\n at src/cart.js:1:1", location }]), ["src/cart.js!No"]],
    [report([], [{ message: "No tests found" }]), ["!No tests found"]],
    [report([], [{ message: "Testing stopped early" }, { message: "No" }]), ["!No", "interrupted"]],
  ])("%s is %j", (text, lines) => {
    expect(linesOf(text)).toEqual(lines);
  });
});

test.each([
  [" \n", "is empty."],
  ["All passed", "is neither JSON nor XML, or was cut short."],
  ["<html/>", "is not JUnit XML: it starts with <html>, not <testsuites> or <testsuite>."],
  ["<testsuite>".repeat(101), "is not JUnit XML: it nests deeper than 100."],
  ['{"groups":[]}', "is an analysis already."],
  ["[1]", "is JSON, but not a report of tests."],
  ["<testsuitesx/>", "is not JUnit XML: it starts with <testsuitesx>"],
  ["<mytestsuite/>", "is not JUnit XML: it starts with <mytestsuite>"],
  ['{"suites":[]}', "is not as Playwright writes it (config: "],
  ['{"testResults":[{}]}', "is not as Jest or Vitest writes it (testResults.0.name: "],
])("%j is refused, since it %s", (text, why) => {
  expect(() => parseReport(text, "report", locate)).toThrow(`report ${why}`);
});

test.each([
  ["a.b.BadException:No", "a.b.BadException", "No"],
  ["SystemExit", "SystemExit", ""],
  ["Errors: two", "Error", "Errors: two"],
  ["An Error: No", "Error", "An Error: No"],
  ["assertion lost", "Error", "assertion lost"],
  ["I assert it", "Error", "I assert it"],
  [
    "No\rat home\na | b\n12 | code\nsee Retry #1\n  Retry #1\nMore",
    "Error",
    "No\nat home\na | b\nsee Retry #1",
  ],
  ["No\nlook at a (b)\nattachment #1: a", "Error", "No\nlook at a (b)"],
  ["No\n⎯⎯⎯⎯⎯\nMore", "Error", "No"],
  ["    No\n  less\n at a (native)", "Error", "No\n  less"],
  ["THE   end\nE no", "Error", "THE   end\nE no"],
  ["E   No\nE\nEnd\nE   KeyError: a", "Error", "No\n\nKeyError: a"],
  [
    "E   A\nE   as During handling of the above\nE   B",
    "Error",
    "A\nas During handling of the above\nB",
  ],
  ["Traceback (most recent call last):\nNo", "Error", "Traceback (most recent call last):\nNo"],
])("%j is the error %s, with %j", (printed, name, message) => {
  expect(parseError(printed, locate)).toEqual({ name, message, frames: [] });
});

test.each([
  ["No\nat /shop/a.js:12:34", "a.js:12"],
  ["No\n at async /shop/my async a.js:12:34", "my async a.js:12"],
  ["No\n at f (/shop/a (b)/c.js:12:34)", "a (b)/c.js:12"],
  ["No\n ❯ f cart.js:12:34", "src/cart.js:12"],
  ["No\n ❯ cart.js:12:34", "src/cart.js:12"],
  ["No\n at my cart.js:12:34", ""],
  ["No\n at shop.CartTest$A.adds(CartTest.java:12)", "java/shop/CartTest.java:12"],
  [
    "E   No\nshop/cart.py:12\n> shop/cart.py:1\n shop/cart.py:2\nshop/cart.py:3a",
    "shop/cart.py:12",
  ],
  ['E   No\n  File "/shop/a.py", line 12\nsee File "/shop/b.py", line 1', "a.py:12"],
  [`No${"\n".repeat(6_000)} at /shop/a.js:1:1`, "a.js:1"],
])("an error's frames are found in any of their forms (%#)", (printed, places) => {
  expect(
    parseError(printed, locate)
      .frames.map(({ file, line }) => `${file}:${line}`)
      .join(),
  ).toBe(places);
});

test.each([
  ["ComparisonFailure: 4 != 3", "3"],
  ["Error: expect(a)\n4 != 3", "3"],
  ["Error: unexpected\n4 != 3", undefined],
])("%j is read as a comparison only if it says that it is one", (printed, expected) => {
  expect(parseError(printed, locate).expected).toBe(expected);
});
