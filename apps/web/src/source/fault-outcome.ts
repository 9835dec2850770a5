import type { FaultView } from "@proctor/platform";
import { countOf } from "../wording/quantities.ts";

/** What happened when the fault was planted. */
export function faultOutcome({ status, coveredByCount, statusReason }: FaultView): string {
  switch (status) {
    case "NoCoverage":
      return "No test runs this code";
    case "Survived":
      return coveredByCount === 0
        ? "The tests still passed"
        : `${countOf(coveredByCount, "test")} ran this line and still passed`;
    case "Killed":
      return statusReason ?? "A test failed";
    case "Timeout":
      return statusReason ?? "The tests ran out of time";
    default:
      return statusReason ?? "It does not count in the score";
  }
}
