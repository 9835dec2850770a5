import { z } from "zod";

export const failureKind = z.enum([
  "bad-usage",
  "bad-config",
  "no-tests",
  "no-source",
  "red-baseline",
  "endless-test",
  "runner-missing",
  "code-never-loaded",
  "checkout-failed",
  "install-failed",
  "registry-refused",
  "setup-failed",
  "sandbox-unavailable",
  "limit-reached",
  "plan-limit",
  "no-model",
  "model-refused",
  "model-unavailable",
  "model-reply",
  "model-budget",
  "no-room-judged",
  "internal",
]);

/** Why a run has no result. */
export const failureSchema = z.object({
  kind: failureKind,
  /** The cause, as one sentence. */
  message: z.string(),
  /** The particulars, such as the failing tests, one to a line. */
  details: z.array(z.string()),
  /** What to do about it. */
  advice: z.string(),
  /** The end of the output of whatever failed. */
  log: z.string().optional(),
});

export type FailureKind = z.infer<typeof failureKind>;
export type Failure = z.infer<typeof failureSchema>;

/** Thrown where a run cannot go on for a reason that the user should read. */
export class RunFailure extends Error {
  readonly failure: Failure;

  constructor(failure: Omit<Failure, "details"> & { details?: string[] }) {
    super(failure.message);
    this.name = "RunFailure";
    this.failure = { ...failure, details: failure.details ?? [] };
  }
}

/** The failure of a command that was given something it cannot use. */
export function badUsage(message: string, advice: string, details: string[] = []): RunFailure {
  return new RunFailure({ kind: "bad-usage", message, details, advice });
}
