import type { MutantStatus } from "@proctor/core";
import type { Test } from "../baseline/baseline.ts";
import type { Fault } from "../faults/fault.ts";
import type { Lanes } from "../lanes/with-lanes.ts";

export interface FaultVerdict {
  status: MutantStatus;
  reason?: string | undefined;
  killer?: Test | undefined;
}

export type RecordVerdict = (fault: Fault, verdict: FaultVerdict) => void;

export interface Judge {
  /** About how long one lane would need for this fault, were it missed. */
  mostMs(fault: Fault): number;
  judge(faults: readonly Fault[], lanes: Lanes): Promise<void>;
}
