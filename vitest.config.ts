import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** `npm run test:full` sets it, for the tests that take too long for every change. */
const isFull = process.env.TEST_FULL === "1";

export default defineConfig({
  test: {
    include: [`{apps,packages,workers,bin,bench,e2e}/**/*${isFull ? ".full" : ""}.test.{ts,tsx}`],
    exclude: [
      "**/node_modules/**",
      "**/fixtures/**",
      "**/.next/**",
      ...(isFull ? [] : ["**/*.full.test.*"]),
    ],
    // Vitest would leave one core idle, which on two doubles the time.
    maxWorkers: isFull ? 1 : availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
