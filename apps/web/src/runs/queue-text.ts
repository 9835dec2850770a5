import type { QueuePlace } from "@proctor/platform";
import { countOf, formatCount } from "../wording/quantities.ts";

export function queueText(place: QueuePlace): string {
  if (place.waitsFor === "GitHub") {
    return "GitHub is not answering, or is limiting requests. The run starts once it does.";
  }
  if (place.waitsFor === "its organization") {
    const limit = `which has ${countOf(place.runsAtOnce, "run")} at once`;
    return `Number ${formatCount(place.ahead + 1)} in this organization’s queue, ${limit}.`;
  }
  return place.ahead === 0
    ? "Next in the queue."
    : `Number ${formatCount(place.ahead + 1)} in the queue.`;
}
