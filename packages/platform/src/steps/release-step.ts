import { withAttempt, type Attempt } from "./attempt.ts";
import { requeueStep } from "./transitions.ts";

/**
 * Hands a step back because its worker is shutting down, which is not held against it. The next
 * sweep queues it: another worker's, or this one's when it starts again.
 */
export function releaseStep(attempt: Attempt): Promise<void> {
  return withAttempt(attempt, requeueStep);
}
