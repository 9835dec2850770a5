import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mergeShards, outOfScope } from "@proctor/core";
import { expect, test } from "vitest";
import { sampleProject } from "../testing/sample-project.ts";

const FILES = {
  "prices.py": `
    RATE = 2

    def total(price, count):
        return price * count + RATE

    def is_free(amount):
        return amount >= 50

    def unused(n):
        return n - 1
  `,
  "test_prices.py": `
    from prices import *

    def test_total():
        assert total(3, 4) == 14

    def test_is_free():
        assert is_free(80) and not is_free(20)
  `,
  "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
  "sums.js": "export const add = (a, b) => (a > 9 ? 9 : a + b);\n",
  "sums.test.js": `
    import { expect, test } from "vitest";
    import { add } from "./sums.js";
    test("adds", () => expect(add(2, 3)).toBe(5));
  `,
};

const timeless = (report) =>
  JSON.parse(
    JSON.stringify({ ...report, proctor: { ...report.proctor, seconds: 0, testSeconds: 0 } }),
  );
const inOrder = (ids) => ids.toSorted((a, b) => a.localeCompare(b));
const ownIds = ({ files }) =>
  Object.values(files)
    .flatMap(({ mutants }) => mutants)
    .flatMap(({ id, statusReason }) => (statusReason === outOfScope.shard ? [] : id));

test("shards share the faults out, and merge to the report of one run", async () => {
  const project = sampleProject(FILES);
  const cacheFile = join(project.root, ".proctor", "kept.jsonl");
  const whole = await project.score();
  const shards = [];
  for (const index of [1, 2]) {
    shards.push(await project.score({ shard: { index, count: 2 }, cache: true, cacheFile }));
    const kept = readFileSync(cacheFile, "utf8")
      .trim()
      .split(/\n+/)
      .map((line) => JSON.parse(line).id);
    expect(inOrder(kept)).toEqual(inOrder(ownIds(shards.at(-1))));
  }
  expect(inOrder(shards.flatMap(ownIds))).toEqual(inOrder(ownIds(whole)));
  expect(Math.min(...shards.map((shard) => ownIds(shard).length))).toBeGreaterThan(2);
  expect(timeless(mergeShards(shards))).toEqual(timeless(whole));
});
