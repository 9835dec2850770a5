import { expect, test } from "vitest";
import { sandboxSetting } from "../checkout/fixtures/repositories.ts";
import { scriptedScorer } from "./fixtures/scripted-scorer.ts";
import { RUN_LIMITS } from "./limits.ts";
import { scoreOrSplit, shardsWorthHaving } from "./split-when-long.ts";

/** It says how long is left, and leaves its flags as verdicts. */
async function run(secondsLeft, split) {
  const scorer = scriptedScorer(`
    const faults = { done: 1, total: 9, caught: 1, missed: 0, secondsLeft: ${secondsLeft} };
    console.log(JSON.stringify({ type: "progress", phase: "faults", message: "", faults }));
    fs.writeFileSync(process.argv.at(-3), process.argv.join(" "));
    fs.writeFileSync(path, report);
    finish();`);
  const options = { scorer, limits: RUN_LIMITS, onProgress() {} };
  const splitting = { shardSeconds: 0, beganAt: performance.now(), split };
  return (await scoreOrSplit(await sandboxSetting(), options, splitting)).verdictLines;
}

test("a long score starts again as the first shard", async () => {
  expect(await run(1e6, async () => ({ index: 1, count: 3 }))).toContain("--shard 1/3");
});

test("a long score stays whole where there is nobody to share it with", async () => {
  expect(await run(1e6, async () => undefined)).not.toContain("--shard");
});

test("a short score does not ask", async () => {
  expect(await run(0, () => expect.unreachable())).not.toContain("--shard");
});

test("each shard has at least the least work, and as much as its set-up takes", () => {
  expect([
    shardsWorthHaving(600, 10, 120),
    shardsWorthHaving(239, 10, 120),
    shardsWorthHaving(600, 290, 120),
  ]).toEqual([5, 1, 2]);
});
