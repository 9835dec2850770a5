import { expect, test } from "vitest";
import { sampleProject, testPython } from "./testing/sample-project.ts";
import { faultsOf, replayDisagreements, verdictsOf } from "./testing/verdicts.ts";

test("every verdict on a project with caches, constants and fixtures equals a real edit", async () => {
  const project = sampleProject({
    "rates.py": `
      from functools import lru_cache

      FREE_FROM = 50

      @lru_cache
      def rate(zone):
          return zone * 2

      def shipping(total, zone=1):
          return 0 if total >= FREE_FROM else rate(zone)
    `,
    "test_rates.py": `
      import pytest
      from rates import rate, shipping

      @pytest.fixture(scope="module")
      def small_order():
          return shipping(10)

      def test_fills_the_cache():
          rate(3)

      def test_reads_the_cache():
          assert rate(3) == 6

      def test_makes_the_fixture(small_order):
          pass

      def test_reads_the_fixture(small_order):
          assert small_order == 2
    `,
  });
  const report = await project.score();
  expect(verdictsOf(report)).toMatchObject({
    "return zone / 2": "caught",
    "def shipping(total, zone=2):": "caught",
    "return 0 if total > FREE_FROM else rate(zone)": "missed",
  });
  const pytest = [testPython(), "-m", "pytest", "-x"];
  expect(await replayDisagreements(project, faultsOf(report), pytest)).toEqual([]);
});
