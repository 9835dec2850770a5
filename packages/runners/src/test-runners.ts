import { jest } from "./jest/jest.ts";
import { pytest } from "./pytest/pytest.ts";
import type { TestRunner } from "./runner.ts";
import { vitest } from "./vitest/vitest.ts";

export const testRunners: readonly TestRunner[] = [pytest, vitest, jest];
