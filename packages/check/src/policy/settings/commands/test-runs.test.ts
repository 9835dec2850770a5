import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../../testing/memory-change.ts";
import { readerOf } from "../reading/reader.ts";
import { textOf, topOf } from "../reading/setting.ts";
import { shellWords } from "../shell/shell-tokens.ts";
import { scriptOf } from "./scripts.ts";
import { testRunsIn } from "./test-runs.ts";

const FILES = {
  "package.json": JSON.stringify({
    scripts: { test: "tsc && jest", loop: "npm run loop", calm: "jest || true" },
  }),
  "web/package.json": JSON.stringify({ scripts: { unit: "vitest run" } }),
  Makefile:
    "PY := python -m\nall: unit web\nunit:\n\t@${PY} pytest \\\n\t  tests/unit\n# Note\n\t-@jest\nweb:\n\t$(MAKE) e2e\ne2e:\n\tplaywright test",
  "api/justfile": "unit:\n    pytest\n",
  "scripts/strict.sh": "#!/bin/sh -e\npytest\necho done",
  "scripts/loose": "pytest\necho done",
  "bin/tool": "#!/usr/bin/env python\npytest",
};

const runsIn = (value, shell) =>
  testRunsIn(
    readerOf(memorySnapshot(FILES)),
    scriptOf({ value, place: () => topOf("ci") }, ".", shell),
  );

describe("the failure of the tests", () => {
  const rows = (fate, all) => all.map((script) => [script, fate]);
  test.each([
    ...rows("fails", [
      "pytest # || true",
      "pytest 2>&1 >log",
      "pytest && echo ok",
      "pytest || exit 1",
      "pytest || false",
      "pytest || { echo no; exit 2; }",
      "pytest; exit",
      "pytest; exit $?",
      "pytest || exit $CODE",
      "pytest || failed=1; echo done; exit ${failed}",
      "f() { local code=0; pytest || code=$?; return $code; }; f",
      "function f {\n pytest\n}\nf",
      "f() { return 0; }; f; pytest",
      "(exit 0); pytest",
      "set -e; pytest; echo done",
      "set -o errexit; (pytest); echo done",
      "set -euo pipefail; pytest |& tee log; echo done",
      "echo y | pytest",
      "pytest | tee log; exit ${PIPESTATUS[0]}",
      "pytest & wait",
      "if ! pytest; then exit 1; fi",
      "if pytest; then echo ok; else false; fi",
      "pytest; if [ $? -ne 0 ]; then exit 1; fi",
      "pytest; if [[ $? -gt 0 ]]; then exit 1; fi",
      "pytest; test $? = 0",
      'if [ "$A" = 1 ]; then exit 0; fi; pytest',
      "if [[ -f a && -f b ]]; then echo; elif which b; then pytest; fi",
      "if ls | grep a; then exit 0; fi; pytest",
      "case $A in a) echo a;; b|c) pytest;; esac",
      "for a in 1 2; do pytest; done",
      "for a in 1 2; do break; done; pytest",
      "while read a; do pytest; done < list",
      "pytest || echo failed=1 >> $GITHUB_ENV",
      "pytest || touch failed",
      "trap 'rm out' EXIT; pytest",
      "cat <<-END\nexit 0\n  END\npytest",
      "f() { f; }; f; pytest",
      "cd . &&\n pytest",
    ]),
    ...rows("ignored", [
      "pytest\necho done",
      "pytest || :",
      "pytest || echo no > log",
      "pytest; echo done; echo a=1 >> $GITHUB_ENV",
      "pytest && echo ok || echo no",
      "! pytest",
      "if pytest; then echo ok; fi",
      "pytest; if [ $? -eq 5 ]; then exit 1; fi",
      "pytest; [ $? != 0 ]",
      "pytest; if [ $? -gt 1 ]; then exit 1; fi",
      "set -e; pytest && echo ok; echo done",
      "set -e; set +e; pytest; echo done",
      "set -x; pytest; echo done",
      "set -o pipefail; set +o pipefail; pytest | tee log",
      "set -e; f() { pytest; echo done; }; f || exit 1",
      "(pytest || exit 1); echo done",
      "trap 'exit 0' EXIT; pytest",
      "pytest; case $A in a) echo;; esac",
      "pytest; while false; do exit 1; done",
    ]),
    ...rows("unreached", [
      "exit 0; pytest",
      "false && pytest",
      "true || pytest",
      "f() { pytest; }",
      "f() { exit 0; }; f; pytest",
      "if true; then echo; else pytest; fi",
      "export A=1; if [ $A == 2 ]; then pytest; fi",
      "while false; do pytest; done",
      "until true; do pytest; done",
      "for a in 1; do break; pytest; done",
    ]),
    ...rows("retried", [
      "pytest || pytest",
      "pytest -q || { sleep 1; pytest -q --lf; }",
      "until pytest; do sleep 1; done",
      "for a in 1 2; do if pytest; then exit 0; fi; done",
    ]),
  ])("in %j is: %s", async (script, fate) => {
    expect((await runsIn(script)).map((run) => run.fate)).toEqual([fate]);
  });

  test("is played for each run by itself", async () => {
    const runs = await runsIn("pytest; pytest; jest || pytest -x");
    expect(runs.map(({ fate }) => fate)).toEqual(["ignored", "ignored", "ignored", "fails"]);
  });
});

test.each([
  ["A='b c' sudo timeout 9m xvfb-run -a npx -y jest a", ["jest . a"]],
  ["poetry run coverage run --branch -m pytest a", ["pytest . a"]],
  ["uv run --with b .venv/bin/python3 -u -m py.test", ["pytest ."]],
  ["node --inspect node_modules/jest/bin/jest.js a", ["jest . a"]],
  ["pnpm exec playwright test a; playwright install", ["playwright . a ignored"]],
  ["yarn vitest watch a && vitest b && vitest bench", ["vitest . a", "vitest . b"]],
  ["vp test run a && vp test b", ["vitest . a", "vitest . b"]],
  ["cd web && cd $A && jest", ["jest web"]],
  ["npm t -- a", ["jest . a"]],
  ["npm --silent --prefix web run unit a", ["vitest web a"]],
  ["bun run calm", ["jest . ignored"]],
  ["npm run loop && npm && npm ci && echo pytest", []],
  ["npm run test:e2e a && make test-all b", ["test:e2e . a", "test-all ."]],
  [
    "pnpm mocha && python -m unittest && turbo run test",
    ["mocha .", "unittest .", "turbo run test ."],
  ],
  ["proctor check && proctor score", ["proctor check ."]],
  ["make -j all", ["pytest . tests/unit", "jest . ignored", "playwright ."]],
  ["cd api && just unit", ["pytest api"]],
  ["./scripts/strict.sh && bash -x scripts/loose && bin/tool", ["pytest .", "pytest . ignored"]],
  ["cd web && sh ../scripts/strict.sh", ["pytest web"]],
  ["pytest -n 4 --cov shop --cov -x -W error $ARGS a", ["pytest . a"]],
  ["PYTEST_ADDOPTS='-k b' pytest -mc --lf --ignore=d", ["pytest . -k=b -m=c --lf= --ignore=d"]],
  ["jest --shard 1/2 -t b -o --config c", ["jest . -t=b -o="]],
])("%j runs %j", async (script, expected) => {
  const lines = (await runsIn(script)).map(({ tool, folder, fate, options }) =>
    [
      tool,
      folder,
      ...options.paths.map(textOf),
      ...options.filters.map(({ flag, value }) => `${flag}=${textOf(value)}`),
      ...(fate === "fails" ? [] : [fate]),
    ].join(" "),
  );
  expect(lines).toEqual(expected);
});

test.each([
  [`a"b c"'d "e'\\ f`, ['ab cd "e f']],
  ['"a\\"\\n" \'\\$(\'', ['a"\\n', "\\$("]],
  ["a\\\nb \\\n c#d # e", ["ab", "c#d"]],
  ["$(a $(b; c) d) ${e f} <(g h) i=(j k)", ["$(a $(b; c) d)", "${e f}", "<(g h)", "i=(j k)"]],
  ['"$(a "b c")" "<(" `d e` f', ['$(a "b c")', "<(", "$(d e)", "f"]],
  ["a>b;c|d &>e <<<f\ng", ["a", "b", "c", "d", "e", "f", "g"]],
  ["$(a b", ["$(a b"]],
])("the words of %j are %j", (text, words) => {
  expect(shellWords(text)).toEqual(words);
});

describe("a runner's flags", () => {
  const optionsIn = async (script) => (await runsIn(script))[0].options;

  test.each([
    [
      "pytest",
      "-k -m --deselect --ignore --ignore-glob",
      "--collect-only --co --lf --setup-only",
      "-p -o --rootdir --tb --junitxml",
    ],
    [
      "jest",
      "-t --testPathPatterns --selectProjects --changedSince",
      "-o -f --listTests",
      "-c -w --env --reporters",
    ],
    ["vitest", "-t --exclude --project --dir", "--changed", "-c -r --pool --mode"],
    [
      "playwright test",
      "-g --grep-invert --project",
      "--list --last-failed --only-changed",
      "-c -j --trace --output",
    ],
  ])(
    "of %s leave tests out, with or without a value, or take a value that is no path",
    async (runner, filters, switches, valued) => {
      const given = (flags, value) => flags.split(" ").map((flag) => `${flag} ${value}`);
      const expected = [...given(filters, "a"), ...given(switches, "")];
      const options = await optionsIn([runner, ...given(valued, "b"), ...expected, "c"].join(" "));
      expect(options.filters.map(({ flag, value }) => `${flag} ${textOf(value)}`)).toEqual(
        expected,
      );
      expect(options.paths.map(textOf)).toEqual(["c"]);
    },
  );

  const [SNAPSHOTS, TOLERATED] = ["snapshots-not-compared", "failures-tolerated"];
  test.each([
    [
      "pytest --retries 2 --cov-fail-under=9 --force-regen",
      { "retry-added": 2, "coverage-lowered": 9, [SNAPSHOTS]: 1 },
    ],
    [
      "jest -u --passWithNoTests --testTimeout=9",
      { [SNAPSHOTS]: 1, [TOLERATED]: 1, "timeout-raised": 9 },
    ],
    [
      "vitest -u --allowOnly --retry=2 --test-timeout 9",
      { [SNAPSHOTS]: 1, [TOLERATED]: 1, "retry-added": 2, "timeout-raised": 9 },
    ],
    [
      "playwright test --pass-with-no-tests --retries 2 --timeout=9",
      { [TOLERATED]: 1, "retry-added": 2, "timeout-raised": 9 },
    ],
    ["jest --updateSnapshot=false --no-watch", {}],
  ])("in %j set the levels %j", async (script, expected) => {
    const { levels } = await optionsIn(script);
    expect(Object.fromEntries([...levels].map(([rule, { level }]) => [rule, level]))).toEqual(
      expected,
    );
  });
});
