import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../../testing/memory-change.ts";
import { readerOf } from "../reading/reader.ts";
import { textOf, topOf } from "../reading/setting.ts";
import { shellWords } from "../shell/shell-tokens.ts";
import { scriptOf } from "./scripts.ts";
import { testRunsIn } from "./test-runs.ts";
import { parseShell } from "../shell/parse-shell.ts";
import { namedScripts } from "./named-scripts.ts";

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
      "pytest; A=1 exit_code; exit 1",
      "pytest; if [ $? == 1 ]; then exit 1; fi",
      "pytest; if [ $? -lt 2 ]; then exit 1; fi",
      "pytest; if [ $A = 1 ]; then exit 1; fi",
      "pytest; if [ 1 = $A ]; then exit 1; fi",
      "pytest; if [ 1 = 2 -o 1 = 1 ]; then exit 1; fi",
      "A=1 echo; if [ $A = 2 ]; then pytest; fi",
      "if which a; then exit 0; fi; pytest",
      "if a; then exit 0; fi; if b; then exit 0; fi; pytest",
      "case $A in a) exit 0;; esac; pytest",
      "until false; do pytest; done",
      "set -e; if pytest; then :; else exit 3; fi",
      "set -e; false || true; ! true; pytest",
      "set -e; false & pytest",
      "set -e; false && true; pytest",
      "set -e; while false; do :; done; pytest",
      "set -e; echo | pytest; echo",
      "set -e -x -o posix; pytest; echo",
      "set -e -- +ex1 a+e; pytest; echo",
      "set -o pipefail; set +o posix; pytest | cat | cat",
      "exit 0 | cat; pytest",
      "exit 0 & pytest",
      "false | true && pytest",
      "! false && pytest",
      "false; { }; test $? = 0 && pytest",
      "false; f() { :; } && pytest",
      "pytest || echo a=1 >> $GITHUB_OUTPUT",
      "'exit 0'; echo 'fi' done; pytest",
      "true ||\n\n exit 0; pytest",
      "; & ) } fi\npytest",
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
      "pytest &",
      "pytest; exit 0; exit 1",
      "pytest || true; exit",
      "pytest || echo no > GITHUB_LOG",
      "pytest || echo no < $GITHUB_ENV",
      "pytest || cat a >> $GITHUB_ENV",
      "false || touch a; pytest || true",
      "set -o errexit; set +o errexit; pytest; echo",
      "set -x errexit; pytest; echo",
      "set -x pipefail; pytest | cat",
      "set -e; ! pytest; echo",
      "set -e; pytest || echo; echo",
      "set -e; false || pytest || echo",
      "set -e; if (pytest; echo); then :; fi",
      "set -e; while pytest; do :; done",
      "set -e; { pytest; echo; } | cat",
      "trap 'exit 0' EXIT; trap a INT; pytest",
      "pytest; for a in 1; do :; done",
      "f() { pytest; return 0; }; f",
      "if a; then pytest; fi; echo",
      "pytest; if true && cd a && :; then :; else exit 1; fi",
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
      "exit; pytest",
      "return; pytest",
      "! true && pytest",
      "if ls | cat; then :; else pytest; fi",
      "if [ 1 -eq 2 ]; then pytest; fi",
      "if [[ 1 -ne 1 ]]; then pytest; fi",
      "if [ 1 -gt 1 ]; then pytest; fi",
      "NAME=ab; if [ ${NAME} != ab ]; then pytest; fi",
      "A=; if [ x$A != x ]; then pytest; fi",
      "(exit 1) && pytest",
      "f() { return 1; }; f && pytest",
      "if false; then :; elif true; then :; else pytest; fi",
      "set -e; false; pytest",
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
      "while true; do pytest && break; done",
      "pytest || (echo again || true; pytest)",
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
  ["cross-env AB= time exec xvfb-run bunx jest", ["jest ."]],
  ["c8 nyc npx --yes -q mocha", ["mocha ."]],
  ["dotenv -e a.env -- jest a && dotenv -- jest b", ["jest . a", "jest . b"]],
  ["docker compose -f a.yml run --rm web pytest a", ["pytest . a"]],
  ["docker run shop npm test && docker-compose exec web npx vitest", ["jest .", "vitest ."]],
  ["npm exec -- jest && mise x jest a", ["jest .", "jest . a"]],
  ["uv run -q --no-sync --python 3.12 python3.12 -Werror -m pytest", ["pytest ."]],
  ["python -m coverage run -p --source=a -m pytest", ["pytest ."]],
  ["node node_modules/vitest/vitest.mjs dev a && ./bin/jest.cjs", ["vitest . a", "jest ."]],
  [
    "node --test a && node --inspect --no-warnings --test",
    ["node --test .", "node --inspect --no-warnings --test ."],
  ],
  [
    "cypress run --a && nx run-many -t test:unit && nx test",
    ["cypress run .", "nx run-many -t test:unit .", "nx test ."],
  ],
  [
    "jest.json; jest.js.map; cypress open; vp build; vp; playwright; other check; proctor checks",
    [],
  ],
  ["vitest runs && vitest rerun", ["vitest . runs", "vitest . rerun"]],
  ["proctor check --gates policy", []],
  [
    "pnpm -C web unit && yarn --cwd web run-script unit && vp run test",
    ["vitest web", "vitest web", "jest ."],
  ],
  ["pnpm -s --if-present --dir web unit", ["vitest web"]],
  [
    "npm --prefixes web unit; npm a--prefix web unit; npm rerun calm; npm runs calm; npmx calm; xnpm calm; vp calm",
    [],
  ],
  ["pnpm -r test:unit a && task e2e && npm run latest", ["test:unit . a", "e2e ."]],
  ["make unit=1 ./unit", []],
  ["zsh scripts/strict.sh && ssh scripts/loose && shx scripts/loose", ["pytest ."]],
  ["cd; ls web; jest 12 a1 1a {b}", ["jest . a1 1a"]],
  ["MY_PYTEST_ADDOPTS=-ka pytest", ["pytest ."]],
  [
    "PYTEST_ADDOPTS=--lf make e2e unit",
    ["playwright .", "pytest . tests/unit --lf=", "jest . ignored"],
  ],
  ["pytest -k=a --cov-report b --junit-xml c --tb", ["pytest . -k=a"]],
  [
    "jest --testPathPattern a --testNamePattern=b=c --verbose d",
    ["jest . d --testPathPattern=a --testNamePattern=b=c"],
  ],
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

describe("a script's shape", () => {
  /** A list is in braces, unless it has one part. A command's outputs follow a `>`. */
  function shapeOf({ type, words, outputs, parts, joins, name }) {
    if (words) return [words.map(({ text }) => text).join(" "), ...outputs].join(">");
    const inner = parts.map(shapeOf).join(", ");
    if (type === "list") return parts.length === 1 ? inner : `{${inner}}`;
    return `${name ?? joins?.join("") ?? type}(${inner})`;
  }

  test.each([
    ["", "{}"],
    ["a b; c\n\nd", "{a b, c, d}"],
    ["a && b || c | d", "&&||(a, b, pipe(c, d))"],
    ["! a |& b & c", "{background(not(pipe(a, b))), c}"],
    ["(a; b) > c; { d; }", "{subshell({a, b}), d}"],
    ["a < b 2>> c d &> e", "a d>c>e"],
    ["if a; then b; fi; c", "{if(a, b, {}), c}"],
    ["if a; then b; elif c; then d; else e; fi; f", "{if(a, b, if(c, d, e)), f}"],
    ["case $a in\n(b) c;;\nd|e) f; g\nesac; h", "{case(c, {f, g}), h}"],
    ["for a in b; do c; done; d", "{for(a in b, c), d}"],
    ["while a; do b; done; until c; do d; done", "{while(a, b), until(c, d)}"],
    ["f()\n{ a; }; function g() { b; }", "{f(a), g(b)}"],
    ["a (b)", "{a, subshell(b)}"],
    ["[[ a && b ]] && c", "&&([[ a && b ]], c)"],
    ["[[ a\nb && c", "{[[ a, &&(b, c)}"],
    ["a then done; 'if' b; \"fi\"", "{a then done, if b, fi}"],
    ["a; fi; b; }; c; esac; d; done; e", "{a, b, c, d, e}"],
    ["a <<B <<'C'\nb\nB\nc\nC\nd", "{a, d}"],
    ["case a", "case()"],
    ["case a in b", "case({})"],
  ])("of %j is %s", (script, shape) => {
    expect(shapeOf(parseShell(script))).toBe(shape);
  });

  test("gives each command its stretch of the text, however many came before", () => {
    const { parts } = parseShell(`${"(a);".repeat(70)} b 'c' ;d`).parts[0];
    expect(parts.slice(69)).toMatchObject([
      { type: "subshell" },
      { start: 281, end: 286 },
      { start: 288, end: 289 },
    ]);
  });
});

test.each([
  [
    "Makefile",
    "AB ?=  c d\nE=f\nx.y/z  : ab c # d\n\t+$(AB) ${E} $(GH)\n\n\t@-i\nj:=k",
    { "x.y/z": ["make ab", "make c", "c d f $(GH)", "{ i; } || true"] },
  ],
  ["Justfile", "a:\n  b c\n  d", { a: ["b c", "d"] }],
  [
    "tox.ini",
    "[a]\nb = 1\n[c]\ncommands = d - e {posargs:f g} {posargs}\n  - h i",
    { c: ["d - e f g \nh i || true"] },
  ],
  ["a.sh", "echo #! node", { "": ["echo #! node"] }],
  ["a.sh", "#!/usr/bin/env node", undefined],
  ["scripts/a.txt", "b", undefined],
  ["web/package.json", null, {}],
])("%s, holding %j, has the scripts %j", async (path, text, expected) => {
  const scripts = await namedScripts(readerOf(memorySnapshot({ [path]: text })), path);
  const texts = scripts && [...scripts].map(([name, all]) => [name, all.map((it) => it.text)]);
  expect(texts && Object.fromEntries(texts)).toEqual(expected);
});

test.each([
  ["web/scripts/a.sh", "web"],
  ["bin/a", "."],
  ["myscripts/a.sh", "myscripts"],
  ["scripts/ci/a.sh", "scripts/ci"],
])("%s is taken to be run in %s", async (path, folder) => {
  const scripts = await namedScripts(readerOf(memorySnapshot({ [path]: "" })), path);
  expect(scripts.get("")).toMatchObject([{ folder }]);
});
