import { expect, test } from "vitest";
import { mergeShards } from "./merge-shards.ts";
import { outOfScope } from "./scope.ts";

function shard(own, { tests = ["one", "two"], source = "", flakyTests = [], projects } = {}) {
  const mutants = ["a", "b"].map((id) =>
    id === own.id ? own : { id, status: "Pending", statusReason: outOfScope.shard },
  );
  return {
    files: { "a.py": { source, mutants, language: "python" } },
    testFiles: { "t.py": { tests: tests.map((name, id) => ({ id: String(id), name })) } },
    proctor: {
      projects,
      skippedFiles: [],
      flakyTests,
      unsampled: 1,
      reused: 2,
      seconds: tests.length,
    },
  };
}

const first = shard({ id: "a", status: "Killed", killedBy: ["0"] });
const faultsOf = (shards) => mergeShards(shards).files["a.py"].mutants;

test("a test keeps its name where shards numbered or found tests differently", () => {
  const tests = ["extra", "two", "two", "one"];
  const second = shard({ id: "b", status: "Survived", coveredBy: ["0", "1", "2"] }, { tests });
  const { files, testFiles, proctor } = mergeShards([first, second]);
  expect(testFiles["t.py"].tests.map(({ name }) => name)).toEqual(["one", "two", "extra", "two"]);
  expect(files["a.py"].mutants).toMatchObject([
    { killedBy: ["0"] },
    { coveredBy: ["2", "1", "3"] },
  ]);
  expect(proctor).toMatchObject({ unsampled: 2, reused: 4, seconds: 4 });
});

test("a catch does not stand once any shard has found its test flaky", () => {
  const second = shard({ id: "b", status: "Survived" }, { flakyTests: ["t.py > one"] });
  expect(faultsOf([first, second])[0]).toEqual({
    id: "a",
    status: "Pending",
    statusReason: expect.stringContaining("flaky"),
  });
});

test("a verdict on other source is a gap, and not a catch", () => {
  const [, fault] = faultsOf([first, shard({ id: "b", status: "Killed" }, { source: "other" })]);
  expect(fault.status).toBe("Pending");
  expect(fault.statusReason).not.toBe(outOfScope.shard);
});

test("a project that fails in any shard is unscored", () => {
  const scored = { directory: ".", languages: ["python"], state: "scored" };
  const broken = { ...scored, state: "unscored", failure: { kind: "red-baseline" } };
  const { files, proctor } = mergeShards([
    shard({ id: "a", status: "Killed" }, { projects: [scored] }),
    { ...shard({}, { projects: [broken] }), files: {} },
  ]);
  expect(files).toEqual({});
  expect(proctor).toMatchObject({
    projects: [broken],
    skippedFiles: [{ path: "a.py", gap: true }],
  });
});

test("no shards make no report", () => {
  expect(() => mergeShards([])).toThrow("no shard");
});

test("a file that only a later shard saw is left out", () => {
  const second = shard({ id: "b", status: "Killed" });
  second.files["new.py"] = second.files["a.py"];
  expect(Object.keys(mergeShards([first, second]).files)).toEqual(["a.py"]);
});
