import { expect, test } from "vitest";
import { keysOf, pathsOf } from "../fixtures/baselines.ts";
import { withScriptedSuite } from "../fixtures/scripted-suite.ts";
import { withLanes } from "../lanes/with-lanes.ts";
import { findEntangled } from "./find-entangled.ts";
import { isFlakyAlone } from "./flaky-tests.ts";
import { runBaseline, startRunners } from "./run-baseline.ts";
import { surveyGroup } from "./survey-group.ts";

const SUMS = "SEEN = [0]\n\ndef double(n):\n    return n * 2\n";
const testOf = (name, body) => `import sums\n\ndef test_${name}():\n    ${body}\n`;

test("a survey repeats a suite only as far as is needed to tell flaky tests from red ones", async () => {
  const files = {
    "sums.py": SUMS,
    "test_a.py": testOf("a", "assert sums.double(2) == 4"),
    "test_b.py": testOf("b", "pass"),
  };
  await withScriptedSuite(files, ({ bench, script, ran }) =>
    withLanes(bench, 1, async ({ first: lane }) => {
      const [name] = (await lane.start()).groups;
      const plain = { name, isOpen: () => false, without: [], quarantined: [], isKnownSlow: false };
      const survey = (scripts, job) => {
        script(scripts);
        return surveyGroup(lane, bench, { ...plain, ...job });
      };

      const cursory = await survey({});
      expect([cursory.isCursory, ran()]).toEqual([true, "a b"]);
      const [a, b] = keysOf(cursory.natural.tests);
      const whole = await survey({}, { isOpen: () => true });
      expect([whole.isCursory, keysOf(whole.reversed.tests)]).toEqual([undefined, [b, a]]);
      expect(await survey({ b: "f" })).toMatchObject({ flaky: [b], needsNewRunner: false });
      expect(ran()).toBe("a b a b");

      const slow = { isKnownSlow: true };
      expect(await survey({ b: "ffp" }, slow)).toMatchObject({ flaky: [b] });
      expect(ran()).toMatch(/^a b b b (a )?b a$/);
      expect(await survey({ b: "fffff" }, slow)).toMatchObject({ failures: [{ key: b }] });
      expect(ran()).toBe("a b b b b b");
      expect(await survey({ b: "pffp" }, slow)).toMatchObject({
        flaky: [b],
        reversed: { failures: [] },
      });

      const needsOrder = await survey({ b: `p${"f".repeat(11)}` }, slow);
      expect(needsOrder).toMatchObject({ flaky: [], reversed: { failures: [{ key: b }] } });
      expect(await survey({ b: "f" }, { quarantined: [b] })).toMatchObject({ flaky: [b] });
      expect(ran()).toMatch(/^a( b)?$/);
      expect(keysOf((await survey({}, { without: [a] })).natural.tests)).toEqual([b]);
      expect(await survey({ a: "fpf", b: "fff" })).toMatchObject({ name, failures: [{ key: b }] });
      expect(ran()).toBe("a b a b a b");

      const reused = { group: name, quietMs: 60_000, reuse: true };
      await lane.run({ ...reused, keepsLoaded: true });
      expect(lane).toMatchObject({ loadedGroup: name, isNew: true, leaks: 0, testMs: 0 });
      await lane.forget();
      expect(lane.loadedGroup).toBeUndefined();
      await lane.run(reused);
      expect([lane.loadedGroup, lane.hasLeftovers()]).toEqual([undefined, false]);
      expect(await lane.checkTypes(bench.faults[0])).toBe("unknown");

      script({ b: "px" });
      expect(await isFlakyAlone(lane, { group: name, quietMs: 60_000 }, b)).toBe(false);
    }),
  );
});

test("a file that rests on others is run with as few of them as it needs", async () => {
  const leaves = (name) => testOf(name, `sums.SEEN.append("${name}")`);
  const files = {
    "sums.py": SUMS,
    ...Object.fromEntries(["a", "b", "c", "d"].map((name) => [`test_${name}.py`, leaves(name)])),
    "test_e.py": testOf("e", 'assert "b" in sums.SEEN'),
    "test_f.py": testOf("f", 'assert "a" in sums.SEEN and "b" in sums.SEEN'),
  };
  await withScriptedSuite(files, ({ bench, script, ran }) =>
    withLanes(bench, 1, async (lanes) => {
      const warm = await startRunners(bench, lanes);
      const { baseline } = await runBaseline(bench, lanes, {
        warm,
        open: new Set(bench.siteOf.values()),
      });
      const [found] = baseline.groups;
      const lettersOf = ({ entangled }) =>
        pathsOf(entangled)
          .map((path) => path[5])
          .join("");
      expect([lettersOf(found), found.orderMatters]).toEqual(["abef", false]);

      const among = async (letters) => {
        const own = found.files.filter(({ path }) => letters.includes(path[5]));
        const group = { ...found, files: own, entangled: [] };
        await findEntangled(lanes.first, group, 60_000);
        return group.orderMatters ? "all in order" : lettersOf(group);
      };
      expect(await among("abce")).toBe("be");
      script({});
      expect(await among("ae")).toBe("all in order");
      expect(ran()).toBe("e e a e");
    }),
  );
});
