import { dirname, relative, resolve } from "node:path";
import {
  type RunFailure,
  TEST_RUN_LIMITS,
  type TestResult,
  type TestRun,
  badUsage,
} from "@proctor/core";
import type { z } from "zod";
import { cut } from "../cut.ts";
import { readPage } from "../page/read-page.ts";
import { readSaved } from "../saved-text.ts";
import { jestReport, readJestJson } from "./jest-json.ts";
import { readJunitXml } from "./junit-xml.ts";
import { type Locate, fileLocator, slashed } from "./locate-file.ts";
import { playwrightReport, readPlaywrightJson } from "./playwright-json.ts";
import type { Reported } from "./reported.ts";

/** How many failed attempts have their traces read. */
export const MOST_PAGES = 100;
const FORMATS = "Give the JSON report of Playwright, Vitest or Jest, or a JUnit XML file.";

export interface ReportSetting {
  /** The top of the repository, and its files from there. */
  root: string;
  paths: ReadonlySet<string>;
}

/** Reads a test runner's report, and the traces that it names. */
export async function readReport(path: string, { root, paths }: ReportSetting): Promise<TestRun> {
  const folder = dirname(resolve(path));
  const locate = fileLocator(root, paths, slashed(relative(root, folder)));
  const read = parseReport(await readSaved(path, FORMATS), path, locate);
  const tests: TestResult[] = [];
  let pages = 0;
  for (const { attachments = [], ...test } of read.tests) {
    const isWanted = attachments.length > 0 && pages++ < MOST_PAGES;
    const page = isWanted ? await readPage(attachments, folder) : undefined;
    tests.push(page ? { ...test, page } : test);
  }
  const errors = read.uncollected.length + read.strayErrors.length;
  return {
    ending: read.wasInterrupted ? "crashed" : "finished",
    passed: errors === 0 && tests.every(({ status }) => status !== "failed"),
    tests,
    uncollected: read.uncollected.slice(0, TEST_RUN_LIMITS.errors),
    strayErrors: read.strayErrors.slice(0, TEST_RUN_LIMITS.errors),
    output: "",
    ms: 0,
  };
}

export function parseReport(text: string, name: string, locate: Locate): Reported {
  const refuse = (why: string): RunFailure => badUsage(`${name} ${why}.`, FORMATS);
  const checked = <Shape>(schema: z.ZodType<Shape>, data: unknown, kind: string): Shape => {
    try {
      const { data: report, error } = schema.safeParse(data);
      if (!error) return report;
      const [issue] = error.issues;
      throw refuse(`is not as ${kind} writes it (${issue?.path.join(".")}: ${issue?.message})`);
    } catch (error) {
      throw error instanceof RangeError ? refuse("is nested too deeply") : error;
    }
  };

  if (text.trim() === "") throw refuse("is empty");
  // A report that was redirected to a file follows whatever npm printed first.
  const start = /^(?:\{(?=\s*"(?:config|num[A-Z]\w+)")|<\?xml|<testsuite)/m.exec(text)?.index ?? 0;
  const body = text.trimStart().startsWith("<") ? text.trimStart() : text.slice(start);
  if (body.startsWith("<")) {
    try {
      return readJunitXml(body, locate);
    } catch (error) {
      throw refuse(`is not JUnit XML: ${cut((error as Error).message, 200).replace(/\.$/, "")}`);
    }
  }
  const data = parseJson(body);
  if (!data) throw refuse("is neither JSON nor XML, or was cut short");
  if ("suites" in data) {
    return readPlaywrightJson(checked(playwrightReport, data, "Playwright"), locate);
  }
  if ("testResults" in data)
    return readJestJson(checked(jestReport, data, "Jest or Vitest"), locate);
  throw refuse("groups" in data ? "is an analysis already" : "is JSON, but not a report of tests");
}

/** More may follow it, such as a table of coverage. */
function parseJson(text: string): object | undefined {
  const pretty = text.indexOf("\n}");
  for (const candidate of [text, text.slice(0, pretty + 2), text.split("\n", 1)[0] ?? ""]) {
    try {
      return Object(JSON.parse(candidate)) as object;
    } catch {
      continue;
    }
  }
  return undefined;
}
