import type { MutantStatus } from "@proctor/core";
import type { Test } from "../baseline/baseline.ts";

export interface FaultVerdict {
  status: MutantStatus;
  reason?: string;
  killer?: Test | undefined;
  coveredBy?: readonly Test[];
  actsOnLoad?: boolean;
}
