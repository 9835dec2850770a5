import { CAVEAT, mutantStatus } from "@proctor/core";
import { Ajv } from "ajv";
import { marked } from "marked";
import { schema } from "mutation-testing-report-schema";
import { expect, test } from "vitest";
import { reportOn } from "./fixtures/reports.ts";
import { reportFormats } from "./index.ts";

const MARKUP = "<img src=x> ``` [a](b) @team {0}";
const PATH = `src/${MARKUP}#.ts`;
const awkward = () =>
  reportOn(
    { [PATH]: `export const f = () => g("${MARKUP}")\r\nconsole.warn("${MARKUP}")\r\n` },
    () => ({ status: "Survived", coveredBy: ["0"] }),
    { flakyTests: [`a\n\n${MARKUP}`], skippedFiles: [{ path: MARKUP, reason: MARKUP }] },
  );
const huge = () => reportOn({ "a.ts": `x = ${"long".repeat(30)} + b\n`.repeat(5100) });
const sarifRun = async (report) => JSON.parse(await reportFormats.sarif(report)).runs[0];
/** One file with no miss, one with a miss and a skipped fault, and one that no test runs. */
const mixed = () =>
  reportOn(
    {
      "good.py": "a + b",
      "lax.py": "def f():\n    a + b\n    log.info(c)\n",
      "unrun.py": "a + b\nc + d",
      "unasked.py": "a + b",
    },
    ({ file }) =>
      ({
        "good.py": { status: "Killed" },
        "lax.py": { status: "Survived", coveredBy: ["0"] },
        "unrun.py": { status: "NoCoverage" },
        "unasked.py": { status: "Pending", statusReason: "Outside the change" },
      })[file.path],
    { skippedFiles: [{ path: "made.py", reason: "Generated code" }] },
  );
const textsOf = (html, tag) =>
  [...html.matchAll(new RegExp(`<${tag}\\b[^>]*>([^]*?)</${tag}>`, "g"))].map(([, inner]) =>
    inner.replace(/<[^>]*>/g, ""),
  );
const tagsIn = (html) => new Set([...html.matchAll(/<(\w+)/g)].map(([, tag]) => tag));

test("the JSON follows the open schema, with every status", async () => {
  const { options } = mutantStatus;
  const report = await reportOn({ "a.py": "a = b + 1\n".repeat(5) }, (_, index) => ({
    status: options[index % options.length],
  }));
  const validate = new Ajv({ validateFormats: false }).compile(schema);
  validate(JSON.parse(await reportFormats.json(report)));
  expect(validate.errors).toBeNull();
  expect(validate({ ...report, thresholds: {} })).toBe(false);
});

test("the page keeps a project's text as text, and loads nothing", async () => {
  const html = await reportFormats.html(await awkward());
  expect(html).toContain("&#60;img src=x&#62;");
  expect(html).toContain("&#60;b&#62;adds");
  expect([...tagsIn(html)].filter((tag) => /^(?:img|script|link)$/.test(tag))).toEqual([]);
  expect(html).not.toMatch(/https?:|url\(/);
});

test("the page shows a missed fault under its highlighted line, and folds the rest", async () => {
  const report = await reportOn({ "a.py": `${"pass\r".repeat(20)}x = not a\r\npass\n` });
  const html = await reportFormats.html(report);
  expect(html).toMatch(
    /class="line missed" data-line="21">.*class="keyword">not<.*\n<div class="fault"/,
  );
  expect(html).toContain("16 lines with no missed fault");
});

test("Markdown keeps a project's text as code", async () => {
  const html = await marked(await reportFormats.markdown(await awkward()));
  expect(tagsIn(html)).toEqual(new Set(["h2", "h3", "p", "pre", "code"]));
  expect(html).toContain("&lt;img src=x&gt; ``` [a](b) @team");
  expect(html.replace(/<code[^]*?<\/code>/g, "")).not.toContain("@team");
});

test("Markdown and SARIF stay within GitHub's limits, and say what they leave out", async () => {
  const report = await huge();
  const markdown = await reportFormats.markdown(report);
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain("the other 5,050 missed faults");
  const run = await sarifRun(report);
  expect(run.results).toHaveLength(5000);
  expect(JSON.stringify(run.invocations)).toContain("leaves out 100 missed faults");
});

test("a SARIF fingerprint outlasts a move to another line", async () => {
  const [before] = (await sarifRun(await reportOn({ "a.py": "a + b" }))).results;
  const [after] = (await sarifRun(await reportOn({ "a.py": "\n\nx = a + b" }))).results;
  expect(after.partialFingerprints).toEqual(before.partialFingerprints);
  expect(after.locations[0].physicalLocation.region).toEqual({
    startLine: 3,
    startColumn: 7,
    endLine: 3,
    endColumn: 8,
  });
});

test("SARIF makes no link or placeholder of a project's text", async () => {
  const { results } = await sarifRun(await awkward());
  const { uri } = results[0].locations[0].physicalLocation.artifactLocation;
  expect(decodeURIComponent(new URL(uri, "file:///").pathname)).toBe(`/${PATH}`);
  expect(results[0].message.text).toContain("\\[a\\](b) @team {{0}}");
});

test("the page gives the score, where to start, each file and what was left out", async () => {
  const report = await mixed();
  const html = await reportFormats.html(report);
  const [{ id }] = report.files["lax.py"].mutants;
  expect(textsOf(html, "title")).toEqual(["Score 25% · Proctor"]);
  expect(html).toContain('style="width: 25%"');
  expect(textsOf(html, "h2")).toEqual(["Start here", "Files, worst first", "About this run"]);
  expect(html).toContain(
    `<a href="#fault-${id}">lax.py:2</a> <code>a + b</code> became <code>a - b</code>.`,
  );
  expect(html).toContain(`id="fault-${id}"`);
  expect(textsOf(html, "b")).toEqual(["unrun.py", "lax.py", "good.py"]);
  expect(textsOf(html, "summary")).toEqual([
    "unrun.py 0%: 0 caught, 2 missed",
    "Faults like it",
    "lax.py 0%: 0 caught, 1 missed",
    "Tests that ran it",
    "Faults outside the score",
    "Files left out",
  ]);
  expect(textsOf(html, "ul").slice(1)).toEqual([
    "lax.py:3 log.info(c) was removed. Logginglax.py:3 log.info(c) became log.info(None). Logging",
    "made.py Generated code",
  ]);
  expect(textsOf(html, "pre")).toEqual([
    "- a + b\n+ a - b",
    "- c + d\n+ c - d",
    "- a + b\n+ a - b",
  ]);
  expect(textsOf(html, "small").at(-1)).toBe(`proctor score --only ${id}`);
  expect(html).not.toMatch(/false|undefined/);
});

test("the page shows four lines around a miss, and at most ten of its tests", async () => {
  const coveredBy = Array.from({ length: 12 }, (_, index) => `t${index}`);
  const source = `${"pass\n".repeat(8)}a + b\n${"pass\n".repeat(9)}`;
  const report = await reportOn({ "a.py": source }, () => ({ status: "Survived", coveredBy }));
  const html = await reportFormats.html(report);
  expect(textsOf(html, "summary").slice(1)).toEqual([
    "Tests that ran it",
    "5 lines with no missed fault",
  ]);
  expect(html.match(/class="line"/g)).toHaveLength(17);
  expect(textsOf(html, "li").slice(1)).toEqual([...coveredBy.slice(0, 10), "and 2 more"]);
});

test("a report with nothing examined has no score, and no empty section", async () => {
  const report = await reportOn({});
  const html = await reportFormats.html(report);
  expect([textsOf(html, "h1"), textsOf(html, "h2")]).toEqual([["No score"], []]);
  expect(html).not.toContain('class="bar"');
  const [heading, ...rest] = (await reportFormats.markdown(report)).split("\n\n");
  expect([heading, ...rest.slice(1)]).toEqual(["## Proctor: no score", `${CAVEAT}\n`]);
});

test("Markdown gives each group of misses its place, its id and its edit", async () => {
  const report = await mixed();
  const markdown = await reportFormats.markdown(report);
  const html = await marked(markdown);
  expect(textsOf(html, "h2")).toEqual(["Proctor: 25%"]);
  expect(textsOf(html, "h3")).toEqual(["lax.py:2 in f", "unrun.py:1"]);
  const [{ id }] = report.files["lax.py"].mutants;
  expect(markdown).toContain(`Its id is \`${id}\`.\n\n\`\`\`diff\n- a + b\n+ a - b\n\`\`\``);
  expect(markdown).toMatch(/```text\n.+\n.+/);
});

test("SARIF has a rule for a fault that tests missed, and one for a fault that none reached", async () => {
  const report = await mixed();
  const { $schema, version, runs } = JSON.parse(await reportFormats.sarif(report));
  expect([$schema, version]).toEqual([expect.stringContaining("sarif-2.1.0"), "2.1.0"]);
  const text = { text: expect.stringMatching(/\w/) };
  const [{ id }] = report.files["lax.py"].mutants;
  const rules = ["missed-fault", "unreached-fault"].map((name) => ({
    id: name,
    shortDescription: text,
    fullDescription: text,
    help: { text: expect.stringContaining(CAVEAT) },
    defaultConfiguration: { level: "warning" },
  }));
  expect(runs).toMatchObject([
    {
      tool: { driver: { name: "Proctor", rules } },
      columnKind: "utf16CodeUnits",
      invocations: [{ executionSuccessful: true }],
      results: [
        {
          ruleId: "missed-fault",
          partialFingerprints: { primaryLocationLineHash: `${id}:1` },
          properties: { id, operator: "ArithmeticOperator" },
        },
        { ruleId: "unreached-fault" },
        { ruleId: "unreached-fault" },
      ],
    },
  ]);
  const notes = runs[0].invocations[0].toolExecutionNotifications;
  expect(notes[0]).toEqual({ level: "note", message: text });
  expect(JSON.stringify(notes)).not.toContain("leaves out");
});

test.each([
  ["a.py", "a + b # Why.", "comment"],
  ["a.ts", "a + <B>b // Why.", "comment"],
  ["a.tsx", "x = <B>b // Why.</B>; a + b", undefined],
])("the page highlights %s by its own grammar", async (path, source, kind) => {
  const html = await reportFormats.html(await reportOn({ [path]: source }));
  expect(/class="(comment)">[^<]*Why/.exec(html)?.[1]).toBe(kind);
});
