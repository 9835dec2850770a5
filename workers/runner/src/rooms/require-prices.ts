import { CONFIG_FILE, RunFailure } from "@proctor/core";
import { type ModelSettings, priceOf } from "@proctor/models";

/** A limit in dollars that a repository has named must not be silently unkept. */
export function requirePrices({ roles, prices }: Pick<ModelSettings, "roles" | "prices">): void {
  const unpriced = Object.values(roles).find((choice) => !priceOf(choice, prices));
  if (!unpriced) return;
  throw new RunFailure({
    kind: "bad-config",
    message: `rooms.limits.dollars cannot be kept, since the price of ${unpriced.model} is unknown.`,
    advice: `Give a price on the organization's Models page, or take that limit out of ${CONFIG_FILE}.`,
  });
}
