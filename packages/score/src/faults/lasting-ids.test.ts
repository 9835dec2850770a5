import { identifyFaults } from "@proctor/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allMissedIn, reportOfFiles } from "../testing/all-missed.ts";

/** For each commit, the finding ids of its faults by `path:line`. */
async function idsThrough(...commits) {
  const known = new Map();
  let previous = [];
  const history = [];
  for (const sources of commits) {
    const files = Object.entries(sources).map(async ([path, text]) => [
      path,
      await allMissedIn(path, text),
    ]);
    const report = reportOfFiles(await Promise.all(files));
    const aliases = identifyFaults(report, previous, known);
    for (const [fingerprint, id] of aliases)
      if (!known.has(fingerprint)) known.set(fingerprint, id);
    previous = [{ report, aliases }];
    const ids = {};
    for (const [path, { mutants }] of Object.entries(report.files)) {
      for (const { id, location } of mutants) {
        (ids[`${path}:${location.start.line}`] ??= []).push(aliases.get(id) ?? id);
      }
    }
    history.push(ids);
  }
  return history;
}

const all = (ids) => Object.values(ids).flat();
const fresh = (before, after) => all(after).filter((id) => !all(before).includes(id));

const FEE = `def fee(weight, rate):
    if weight <= 0:
        raise ValueError
    extra = max(weight - 2, 0) * rate
    return round(5 + extra, 2)
`;
const TOTAL = `def total(weight):
    if fee(weight, 3) > 100:
        return 100
    return fee(weight, 3) + 1
`;
const SCRIPT = `export const fee = (weight, rate) => weight > 2 ? weight * rate : 5;
export class Cart {
  add(item) { if (!item.ok) throw new Error(); this.sum += fee(item.weight, 2); }
}
`;

test.each([
  ["a renamed file", { "a.py": FEE }, { "shop/b.py": FEE }],
  [
    "a renamed function and its callers",
    { "a.py": FEE + TOTAL },
    { "a.py": (FEE + TOTAL).replaceAll("fee", "postage") },
  ],
  ["a function moved to another file", { "a.py": TOTAL + FEE }, { "a.py": TOTAL, "b.py": FEE }],
  [
    "a function moved into a class",
    { "a.py": FEE },
    { "a.py": `class Post:\n${FEE.replaceAll(/^(?=.)/gm, "    ")}` },
  ],
  [
    "a renamed arrow function and class",
    { "a.js": SCRIPT },
    { "a.js": SCRIPT.replaceAll("fee", "cost").replace("Cart", "Bag") },
  ],
  [
    "a file renamed and reformatted at once",
    { "a.js": SCRIPT },
    { "a.ts": SCRIPT.replaceAll(/(\?|:|;|\{) /g, "$1\r\n\t") },
  ],
])("every id survives %s", async (_, before, after) => {
  const ids = await idsThrough(before, after);
  expect(all(ids[0]).length).toBeGreaterThan(8);
  expect(all(ids[1])).toEqual(all(ids[0]));
});

test("lines extracted into a new function keep their ids", async () => {
  const steps = "    a = n * 2\n    b = a - 3\n    c = b / 4\n";
  const [before, after] = await idsThrough(
    { "a.py": `def f(n):\n${steps}    return c + 1\n` },
    { "a.py": `def g(n):\n${steps}    return c\ndef f(n):\n    c = g(n)\n    return c + 1\n` },
  );
  for (const line of [2, 3, 4]) expect(after[`a.py:${line}`]).toEqual(before[`a.py:${line}`]);
});

test("a twin added above another does not take its id, and has it again after a revert", async () => {
  const guard = (name) => `    if ${name}:\n        count += 1\n`;
  const source = (...names) => ({ "a.py": `def f(a, b, count):\n${names.map(guard).join("")}` });
  const [one, two, , again] = await idsThrough(
    source("b"),
    source("a", "b"),
    source("b"),
    source("a", "b"),
  );
  expect(two["a.py:5"]).toEqual(one["a.py:3"]);
  expect(fresh(one, two)).toEqual([...two["a.py:2"], ...two["a.py:3"]]);
  expect(again).toEqual(two);
});

test("a copy is new, and so is other code under the name that a function had", async () => {
  const moved = FEE.replace("fee", "postage");
  const [first, , third] = await idsThrough(
    { "a.py": FEE },
    { "a.py": moved },
    { "a.py": moved + FEE, "b.py": moved },
  );
  expect(all(third).slice(0, all(first).length)).toEqual(all(first));
  expect(new Set(all(third)).size).toBe(3 * all(first).length);
});

test("a line that one function loses and another gains is not the same finding", async () => {
  const source = (f, g) => ({
    "a.py": `def f(n):\n    n = n * 2\n${f}def g(n):\n    n = n / 3\n${g}`,
  });
  const [before, after] = await idsThrough(
    source("    return True\n", ""),
    source("", "    return True\n"),
  );
  expect(fresh(before, after)).toEqual(after["a.py:5"]);
});

test("an edited comparison is a new finding, and the rest of its function is not", async () => {
  const [before, after] = await idsThrough(
    { "a.py": FEE },
    { "a.py": FEE.replace("weight <= 0", "rate > 9") },
  );
  expect(fresh(before, after)).toEqual(after["a.py:2"]);
});

test("code that is renamed, deleted and restored comes back under its first ids", async () => {
  const [first, , , last] = await idsThrough({ "a.py": FEE }, { "b.py": FEE }, {}, { "b.py": FEE });
  expect(all(last)).toEqual(all(first));
});

test("a file that a run skipped has not moved to where a copy appears", async () => {
  const [before, after] = await idsThrough({ "a.py": FEE }, { "a.py": "def (", "b.py": FEE });
  expect(fresh(before, after)).toEqual(all(after));
});

const refactoring = fc.record({
  kind: fc.constantFrom("rename", "move", "renameFile", "insert", "twin", "comment", "respace"),
  which: fc.nat(3),
  where: fc.nat(3),
});

/** Four functions. Each line is an object, so that it can be followed from commit to commit. */
function project() {
  return [0, 1, 2, 3].map((n) => ({
    name: `f${n}`,
    path: `m${n % 2}.py`,
    lines: [`a = a * ${n + 2}`, "b += 1", `b = b - ${n + 10}`, "b += 1"].map((text) => ({ text })),
  }));
}

function refactor(functions, { kind, which, where }, step) {
  const chosen = functions[which];
  const { path, lines } = chosen;
  if (kind === "rename") chosen.name = `renamed${step}`;
  if (kind === "move") chosen.path = `m${where}.py`;
  for (const each of kind === "renameFile" ? functions : []) {
    if (each.path === path) each.path = `moved${step}/m.py`;
  }
  if (kind === "insert") lines.splice(where, 0, { text: `a = a / ${step + 50}` });
  const twin = [`a = ${step + 70}`, "b += 1", `a = ${step + 90}`].map((text) => ({ text }));
  if (kind === "twin") lines.unshift(...twin);
  if (kind === "comment") lines.splice(where, 0, { text: "# b += 1" });
  if (kind === "respace") for (const line of lines) line.text = line.text.replaceAll(" ", "");
}

function render(functions) {
  const [sources, places] = [{}, new Map()];
  for (const { name, path, lines } of functions) {
    sources[path] = `${sources[path] ?? ""}def ${name}(a, b):\n`;
    for (const line of lines) {
      places.set(line, `${path}:${sources[path].split("\n").length}`);
      sources[path] += `    ${line.text}\n`;
    }
  }
  return { sources, places };
}

test("through any refactorings, each line keeps its ids and no id names two faults", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(refactoring, { minLength: 1, maxLength: 6 }), async (steps) => {
      const functions = project();
      const commits = [render(functions)];
      for (const [step, each] of steps.entries()) {
        refactor(functions, each, step);
        commits.push(render(functions));
      }
      const history = await idsThrough(...commits.map(({ sources }) => sources));
      const first = new Map();
      for (const [index, ids] of history.entries()) {
        expect(new Set(all(ids)).size).toBe(all(ids).length);
        for (const [line, place] of commits[index].places) {
          if (!first.has(line)) first.set(line, ids[place]);
          expect(ids[place]).toEqual(first.get(line));
        }
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});
