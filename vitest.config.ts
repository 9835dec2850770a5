import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,workers,bin,bench}/**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "**/.next/**"],
    // Vitest would leave one core idle, which on two doubles the time.
    maxWorkers: availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
