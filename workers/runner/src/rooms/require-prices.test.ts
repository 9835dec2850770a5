import { expect, test } from "vitest";
import { requirePrices } from "./require-prices.ts";

test("a limit in dollars needs each model's price", () => {
  const roles = { room: { provider: "openai-compatible", model: "homemade" } };
  expect(() => requirePrices({ roles })).toThrow("the price of homemade is unknown");
  expect(() =>
    requirePrices({ roles, prices: { homemade: { input: 1, output: 2 } } }),
  ).not.toThrow();
});
