import { CONFIG_FILE, isProposable } from "@proctor/core";
import type { Product } from "../scenarios/read-product.ts";

/** Whether a path is part of the test and not of the product, so that changing it would fix nothing. */
export function isOffLimits(path: string, { config, plans }: Product): boolean {
  const fixtures = [config, ...config.variants.values(), ...plans].flatMap((it) =>
    Object.values(it.fixtures),
  );
  const named = [...config.evidence.values()].flatMap(({ run }) => run.match(/[\w./@-]+/g) ?? []);
  const scripts = named
    .map((word) => word.replace(/^(PRODUCT)?\.?\//, ""))
    .filter((word) => /\.\w+$|\//.test(word));
  const kept = [
    CONFIG_FILE,
    ".proctor",
    config.scenarios,
    config.rules ?? [],
    fixtures,
    scripts,
  ].flat();
  const lower = `${path.toLowerCase()}/`;
  return !isProposable(path) || kept.some((each) => lower.startsWith(`${each.toLowerCase()}/`));
}
