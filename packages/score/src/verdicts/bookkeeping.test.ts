import { parseConfig } from "@proctor/core";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { TimeBudget } from "../selection/time-budget.ts";
import { GroupQueue } from "./group-queue.ts";
import { maySetUpPackage, mayWriteFiles } from "./lasting-effects.ts";
import { VerdictBook } from "./verdict-book.ts";

describe("the queue", () => {
  function queueOf(...jobs) {
    const queue = new GroupQueue();
    for (const job of jobs) queue.add(job[0], job);
    return queue;
  }

  test("keeps a lane on its group, newest job first, and then gives it the longest line", async () => {
    const done = [];
    const queue = queueOf("a1", "b1", "b2", "c1", "c2", "c3");
    await queue.work({}, async (job) => void done.push(job));
    expect(done).toEqual(["c3", "c2", "c1", "b2", "b1", "a1"]);
  });

  test("gives a second lane a group that no other is serving, however short its line", async () => {
    const done = [[], []];
    const queue = queueOf("a1", "a2", "a3", "a4", "b1");
    await Promise.all(done.map((own) => queue.work(own, async (job) => void own.push(job))));
    expect(done.map(([first]) => first)).toEqual(["a4", "b1"]);
    expect(done.flat()).toHaveLength(5);
  });

  test("wakes an idle lane for a job that another adds", async () => {
    const queue = queueOf("a1");
    const taken = Promise.withResolvers();
    const busy = queue.work({}, async () => {
      await Promise.resolve();
      queue.add("b", "b1");
      await taken.promise;
    });
    await Promise.all([busy, queue.work({}, async (job) => taken.resolve(job))]);
    expect(await taken.promise).toBe("b1");
  });

  test("drops what is waiting when a job throws, and lets the other lanes go", async () => {
    const queue = queueOf("a1", "a2");
    await expect(queue.work({}, () => Promise.reject(new Error("broke")))).rejects.toThrow("broke");
    const done = [];
    await queue.work({}, async (job) => void done.push(job));
    expect(done).toEqual([]);
  });
});

describe("on a clock that the test moves", () => {
  beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
  afterEach(() => void vi.useRealTimers());

  function bookOf(total, endsAt = Infinity) {
    const reports = [];
    const book = new VerdictBook(total, (progress) => reports.push(progress));
    const add = (ms, status, fault = {}) => {
      vi.advanceTimersByTime(ms);
      book.add(fault, { status });
      return reports.at(-1).faults;
    };
    vi.advanceTimersByTime(5000);
    book.resume(endsAt);
    return { book, reports, add };
  }

  test("progress counts reused verdicts as done, and leaves out what is not examined", () => {
    const { book, reports } = bookOf(10);
    const [left, ...unsampled] = [{}, {}, {}];
    book.leaveOut(left, "Not asked for");
    book.leaveUnsampled(unsampled, "Outside the sample");
    for (const status of ["Killed", "Timeout", "Survived", "Ignored", "Pending"])
      book.reuse({}, { status });
    book.resume(Infinity);
    expect(reports.at(-1)).toEqual({
      type: "progress",
      phase: "faults",
      message: "Planting faults",
      faults: { done: 5, total: 7, caught: 2, missed: 1, secondsLeft: null },
    });
    expect(book).toMatchObject({ reused: 5, unsampled: 2 });
    expect(book.verdicts.size).toBe(8);
    expect(book.verdicts.get(left)).toEqual({ status: "Pending", reason: "Not asked for" });
  });

  test("a fault's second verdict replaces its first", () => {
    const { add } = bookOf(2);
    const fault = {};
    add(200, "Killed", fault);
    expect(add(200, "Survived", fault)).toMatchObject({ done: 1, caught: 0, missed: 1 });
  });

  test("progress is told ten times a second at most, and always at the end", () => {
    const { add, reports } = bookOf(4);
    for (const ms of [50, 50, 99, 0]) add(ms, "Killed");
    expect(reports.map(({ faults }) => faults.done)).toEqual([0, 2, 4]);
  });

  test("the time left is estimated after a second, from the faults that ran tests", () => {
    const { add, book } = bookOf(13);
    expect(add(500, "Killed").secondsLeft).toBe(null);
    expect(add(500, "Survived").secondsLeft).toBe(6);
    expect(add(1000, "NoCoverage").secondsLeft).toBe(10);
    expect(book.workMs).toBe(2000);
    expect(bookOf(5).add(2000, "NoCoverage").secondsLeft).toBe(null);
  });

  test("the time left follows the slow misses that come after many quick catches", () => {
    const { add } = bookOf(140);
    for (let index = 0; index < 100; index++) add(100, "Killed");
    for (let index = 0; index < 9; index++) add(20_000, "Survived");
    expect(add(20_000, "Survived").secondsLeft).toBe(30 * 20);
  });

  test("the time left is never more than the budget leaves, nor less than none", () => {
    const { add } = bookOf(100, 10_000);
    expect(add(2000, "Killed").secondsLeft).toBe(3);
    expect(add(9000, "Killed").secondsLeft).toBe(0);
  });

  /** The seconds for which each suite may plant, where each uses all that it is given. */
  function plantingSeconds(options, ...suites) {
    const spent = { workMs: 0 };
    const all = suites.reduce((sum, { faults }) => sum + faults, 0);
    vi.advanceTimersByTime(7000);
    const config = parseConfig("");
    const budget = new TimeBudget({ config, ...options }, performance.now(), all, spent);
    return suites.map(({ faults, baseline = 0 }) => {
      const endsAt = budget.share(faults);
      vi.advanceTimersByTime(1000 * baseline);
      const ms = endsAt() - performance.now();
      vi.advanceTimersByTime(ms);
      spent.workMs += ms;
      return ms / 1000;
    });
  }

  test.each([
    ["is the config's, less the baseline", {}, [{ faults: 4, baseline: 100 }], [500]],
    [
      "is shared by the number of faults",
      { budgetSeconds: 80 },
      [{ faults: 1 }, { faults: 3 }],
      [20, 60],
    ],
    [
      "leaves a fifth for planting, however slow the baselines",
      { budgetSeconds: 100 },
      [{ faults: 1, baseline: 500 }, { faults: 3 }],
      [5, 15],
    ],
    [
      "of a first look is two minutes of planting",
      { firstLook: true },
      [{ faults: 1, baseline: 9 }, { faults: 3 }],
      [30, 90],
    ],
    [
      "of a shard is its share",
      { shard: { index: 1, count: 3 } },
      [{ faults: 1 }, { faults: 3 }],
      [50, 150],
    ],
    [
      "of a shard's first look is too",
      { shard: { index: 1, count: 3 }, firstLook: true },
      [{ faults: 1 }, { faults: 3 }],
      [10, 30],
    ],
  ])("the budget %s", (_, options, suites, expected) => {
    expect(plantingSeconds(options, ...suites)).toEqual(expected);
  });
});

test.each([
  ['import dayjs from "dayjs";\ndayjs.extend(utc);', true],
  ['import { use, Chart as C } from "chart";\nif (on) C.register(x);', true],
  ['const  i18n = require( "i18n");\nconst start = async () => await  i18n.init();', true],
  ['import * as lib from"lib";\nready &&\tlib(1);', true],
  ["let pg=require('pg');\nif (a) b();\nelse pg.connect();", true],
  ['import dayjs from "dayjs";\nconst now = dayjs();\nlog(now);', false],
  ['import own from "./own";\nown.start();', false],
  ['import fs from "node:fs";\nfs.readFileSync(a);', false],
  ['import { useEffect } from "react";\nuseEffect(run);', false],
  ['import { reuseAll } from "pool";\nreuseAll();', true],
])("whether %j may set up a package: %s", (text, expected) => {
  expect(maySetUpPackage({ text })).toBe(expected);
});

test.each([
  ["fs.writeFileSync(a, b)", true],
  ["with open(path, 'w') as file:", true],
  ["shutil.rmtree(folder)", true],
  ["rm(folder)", true],
  ["frame.to_csv(path)", true],
  ["SQLite(path)", true],
  ["return confirm(a) + reopen(b)", false],
])("whether %j may write files: %s", (text, expected) => {
  expect(mayWriteFiles({ text })).toBe(expected);
});
