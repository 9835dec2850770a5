import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,workers,bin,bench}/**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "**/.next/**"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
