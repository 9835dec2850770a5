import { describe, expect, test } from "vitest";
import { fault, faults, reportOf } from "../fixtures/reports.ts";
import { breaches, longest, oneOf, optional, wholeFrom } from "../fixtures/schemas.ts";
import { isBroken, projectFinder, projectScores, projectStanding } from "./projects.ts";
import { scoreReportSchema } from "./report.ts";

const project = (directory, languages = ["python"], runner = "pytest") => ({
  directory,
  languages,
  runner,
  state: "scored",
});

test("a report is read whole, and an older one may lack what was added since", () => {
  const mutant = fault("Killed", {
    statusReason: "r",
    enclosing: "f",
    coveredBy: ["0"],
    killedBy: ["0"],
    static: true,
  });
  const { files, ...rest } = reportOf([mutant], {
    runners: [{ name: "pytest", version: "9", directory: "." }],
    projects: [{ ...project("."), threshold: 80 }],
    skippedFiles: [{ path: "b.py", reason: "r", gap: true }],
    paths: ["src"],
    recalledTests: 1,
    testSeconds: 1,
  });
  const report = {
    ...rest,
    files: { a: files["a.py"] },
    testFiles: { t: { tests: [{ id: "0", name: "t" }] } },
  };
  expect(scoreReportSchema.parse(report)).toEqual(report);
  expect(
    breaches(scoreReportSchema, report, [
      ["schemaVersion", [], ["1"]],
      ["files.a.mutants.0.id", [], [""]],
      longest("files.a.mutants.0.id", 64),
      wholeFrom("files.a.mutants.0.location.start.line", 1),
      wholeFrom("files.a.mutants.0.location.end.column", 1),
      oneOf("files.a.language", "python typescript javascript"),
      oneOf("proctor.projects.0.state", "scored unscored unaffected"),
      ...["statusReason", "enclosing", "coveredBy", "killedBy", "static"].map((key) =>
        optional(`files.a.mutants.0.${key}`),
      ),
      ...[
        "projects",
        "projects.0.threshold",
        "skippedFiles.0.gap",
        "paths",
        "recalledTests",
        "testSeconds",
      ].map((key) => optional(`proctor.${key}`)),
      optional("framework.version"),
    ]),
  ).toEqual([]);
  expect(
    scoreReportSchema.parse(reportOf([], { unsampled: undefined, reused: undefined })).proctor,
  ).toMatchObject({ unsampled: 0, reused: 0 });
});

describe("a report's projects", () => {
  const PROJECTS = [
    project("."),
    project("a"),
    project("a/b"),
    project("a", ["typescript", "javascript"], "vitest"),
  ];

  test.each([
    ["m.py", "python", 0],
    ["ab/m.py", "python", 0],
    ["a/m.py", "python", 1],
    ["a/b/c/m.py", "python", 2],
    ["a/b/m.js", "javascript", 3],
    ["m.ts", "typescript", 9],
  ])("%s belongs to the innermost, and first, in its language", (path, language, index) => {
    expect(projectFinder([...PROJECTS, project("a")])(path, language)).toBe(PROJECTS[index]);
  });

  test("are each scored on their own files, and named by runner where they share a folder", () => {
    const files = {
      "m.py": { language: "python", mutants: [fault("Killed"), fault("Survived")] },
      "a/m.py": { language: "python", mutants: faults(2, "Killed") },
      "a/m.ts": { language: "typescript", mutants: [fault("Survived")] },
      "m.ts": { language: "typescript", mutants: [fault("Killed")] },
    };
    expect(
      projectScores({ files, proctor: { projects: PROJECTS } }).map(
        ({ name, directory, tally }) => [name, directory, tally.score],
      ),
    ).toEqual([
      ["(root)", ".", 50],
      ["a, pytest", "a", 100],
      ["a/b", "a/b", null],
      ["a, vitest", "a", 0],
    ]);
    expect(projectScores({ files, proctor: {} })).toEqual([]);
  });

  test.each([
    [{ state: "unscored", failure: { message: "Tests fail." } }, null, "Unscored. Tests fail."],
    [{ state: "unscored" }, null, "Unscored."],
    [{ state: "unaffected" }, null, "Not run, since the change does not affect it"],
    [{ threshold: 80 }, null, "No fault was judged"],
    [{}, 0, "0%"],
    [{ threshold: 80 }, 80, "80%"],
    [{ threshold: 80 }, 72.5, "72.5%, below its threshold of 80%"],
  ])("%j with a score of %s stands as %j", (changes, score, text) => {
    expect(projectStanding({ ...project("."), ...changes, tally: { score } })).toBe(text);
  });

  test("are broken by any failure but having no tests", () => {
    expect(
      [undefined, { kind: "no-tests" }, { kind: "red-baseline" }].map((failure) =>
        isBroken({ failure }),
      ),
    ).toEqual([false, false, true]);
  });
});
