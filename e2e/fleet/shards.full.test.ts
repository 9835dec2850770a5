import { getRunReport } from "@proctor/platform";
import { readHeartbeats } from "@proctor/queue";
import { expect, test } from "vitest";
import { patiently, startFleet } from "./fixtures/fleet.ts";

const NUMBERS = Array.from({ length: 40 }, (_, n) => n);

/** Each function has a slow test of its own, which misses its boundary. */
const PROJECT = {
  "requirements.txt": "pytest\n",
  "rates.py": NUMBERS.map(
    (n) => `def rate_${n}(x):\n    return x * 2 if x > ${n} else x - 1\n`,
  ).join("\n\n"),
  "test_rates.py": [
    "import time\nimport rates\n",
    ...NUMBERS.map(
      (n) =>
        `def test_${n}():\n    got = rates.rate_${n}(99)\n    time.sleep(0.02 if got == 198 else 0.8)\n    assert got == 198\n`,
    ),
  ].join("\n\n"),
};

test(
  "a large score splits over the workers, as one run, and gives one worker's report",
  { timeout: 900_000 },
  async () => {
    const { scene, sql, startWorker, install } = await startFleet();
    const viewer = { userId: null };
    async function scoreOnce() {
      const [repository] = await install(1, PROJECT);
      await expect
        .poll(() => repository.checkRuns(repository.head())[0]?.status, patiently)
        .toBe("completed");
      await sql("UPDATE repositories SET is_public = true, confirmed_at = now()");
      const [{ id }] = await scene.runs(repository);
      const { proctor, ...report } = await getRunReport(viewer, id);
      const steps = await sql("SELECT sandbox_seconds AS seconds FROM steps WHERE run_id = $1", [
        id,
      ]);
      const used = await sql(
        "SELECT seconds FROM usage_entries WHERE run_id = $1 AND kind = 'used'",
        [id],
      );
      expect(used).toEqual([{ seconds: steps.reduce((sum, { seconds }) => sum + seconds, 0) }]);
      return {
        shards: steps.length,
        report: { ...report, ...proctor, seconds: 0, testSeconds: 0 },
      };
    }

    const settings = { PROCTOR_SHARD_SECONDS: "12", PROCTOR_SANDBOX_CPUS: "1" };
    const workers = [startWorker(settings)];
    const whole = await scoreOnce();
    workers.push(startWorker(settings), startWorker(settings));
    await expect.poll(readHeartbeats, patiently).toHaveLength(3);
    const split = await scoreOnce();

    expect([whole.shards, split.shards]).toEqual([1, 3]);
    expect(split.report).toEqual(whole.report);
    expect(
      workers.filter(({ logs }) => logs.some(({ count }) => count === 3)).length,
    ).toBeGreaterThan(1);
  },
);
