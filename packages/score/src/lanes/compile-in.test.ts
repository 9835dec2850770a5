import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { findFaults } from "../faults/find-faults.ts";
import { edited } from "../faults/fixtures/snippets.ts";
import { buildWorkbench } from "./workbench.ts";

const PROGRAM = `
const seen = []
function note(value) { seen.push(value); return value }
for (const n of [1, 2, 3]) note(n * n - 1)
for (const n of [4]) { if (n > 2 && note(n)) note("big"); else note("small") }
seen.length + 1 > 0 ? note(true) : note(-1)
`;

async function benchOf(path, language, text, plants) {
  const source = { path, language, text };
  const files = [{ source, ...(await findFaults(source)) }];
  return buildWorkbench(files, { runner: { plants }, testTimeoutMs: 1000 });
}

function run(text, on) {
  let steps = 0;
  const switches = {
    __proctorFault: (site) => site === on,
    __proctorValue: (value) => value,
    __proctorLoop: () => (steps += 1),
  };
  const result = runInNewContext(`${text};String(seen)`, switches);
  return { result, steps };
}

test("with one switch on, a file does what its real edit does, and with none what it did", async () => {
  const { compiled, faults } = await benchOf("a.js", "javascript", PROGRAM, "switch");
  const text = compiled.get("a.js");
  const resultOf = (...args) => run(...args).result;
  expect(run(text)).toEqual({ result: "0,3,8,4,big,true", steps: 4 });
  expect(new Set(faults.map(({ site }) => site.kind))).toEqual(
    new Set(["expression", "statement", "body"]),
  );
  expect(faults.map((_, site) => resultOf(text, site))).toEqual(
    faults.map((it) => resultOf(edited(it))),
  );
});

test("a fault that is skipped, or that no switch can hold, is not compiled in", async () => {
  const text = "enum A { B = 1 }\nconsole.warn(2)";
  const { compiled, sites } = await benchOf("a.ts", "typescript", text, "switch");
  expect(compiled.get("a.ts")).toBe(text);
  expect(sites).toEqual([{ file: "a.ts", firstLine: 1, lastLine: 1 }]);
});

test("a Python fault is not compiled in, and is known by the lines that reach it", async () => {
  const { compiled, sites } = await benchOf("a.py", "python", "def f(\n a=1,\n):\n b\n c", "edit");
  expect(compiled.size).toBe(0);
  expect(sites).toEqual([{ file: "a.py", headerLine: 1, firstLine: 4, lastLine: 5 }]);
});
