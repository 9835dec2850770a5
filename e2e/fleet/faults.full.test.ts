import { test } from "vitest";
import { surviveFaults } from "./fixtures/survive-faults.ts";

test(
  "100 runs each finish once, are counted once and reach GitHub, through every fault",
  { timeout: 1_800_000 },
  () => surviveFaults(100),
);
