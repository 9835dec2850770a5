import { expect, test } from "vitest";
import { redBaseline } from "./baseline-failures.ts";

const bench = { directory: ".", runner: { commandLine: "python -m pytest" } };
const failing = (count, name, message) =>
  Array.from({ length: count }, (_, index) => ({ name: `${name}[${index}]`, message }));

test("many tests that fail alike take one line, and leave room for another cause", () => {
  const failures = [...failing(17, "test_eth", "ImportError"), ...failing(2, "test_sum", "1 != 2")];

  expect(redBaseline(bench, failures, "").failure.details).toEqual([
    "test_eth[0] and 16 more: ImportError",
    "test_sum[0]: 1 != 2",
    "test_sum[1]: 1 != 2",
  ]);
});

test("a library's own word that a package is missing is taken as such", () => {
  const failures = failing(1, "test_eth", "ImportError: Do `pip install lib[eth]` first.");

  expect(redBaseline(bench, failures, "").failure.advice).toMatch(/^Install what is missing/);
});
