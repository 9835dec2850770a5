import { test } from "vitest";
import { surviveFaults } from "./fixtures/survive-faults.ts";

test(
  "ten runs each finish once, are counted once and reach GitHub, through every fault",
  { timeout: 600_000 },
  () => surviveFaults(10),
);
