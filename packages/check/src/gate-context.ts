import type { Analysis, ProctorConfig } from "@proctor/core";
import type { Change } from "./change/change.ts";
import type { TouchedTest } from "./change/touched-test.ts";
import type { CheckOptions } from "./check-options.ts";
import type { Found } from "./report/outcome.ts";
import type { Patch, Workspace } from "./workspace/workspace.ts";

/** What the gates that run code share. */
export interface GateContext extends Pick<CheckOptions, "howToApprove"> {
  change: Change;
  /** The base's. */
  config: ProctorConfig;
  touched: readonly TouchedTest[];
  /** Policy's notes on assertions that no longer demand what they did, although the product is as it was. */
  altered: readonly Found[];
  base: () => Promise<Workspace>;
  head: (patch?: Patch) => Promise<Workspace>;
  /** How the touched tests fared before the change. It is found out once. */
  baseAnalysis: () => Promise<Analysis>;
}
