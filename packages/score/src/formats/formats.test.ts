import { mutantStatus } from "@proctor/core";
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
