ALTER TYPE "run_kind" ADD VALUE 'check';
ALTER TYPE "run_kind" ADD VALUE 'heal';
ALTER TYPE "step_kind" ADD VALUE 'check';
ALTER TYPE "step_kind" ADD VALUE 'heal';
ALTER TYPE "finding_kind" ADD VALUE 'check';
ALTER TYPE "dismissal_kind" ADD VALUE 'accepted';
ALTER TYPE "gone_reason" ADD VALUE 'abandoned';
CREATE TYPE "check_verdict" AS ENUM ('passed', 'failed', 'incomplete');

ALTER TABLE "runs" ADD COLUMN "verdict" "check_verdict", ADD COLUMN "approved_by" TEXT;
ALTER TABLE "findings" ADD COLUMN "gate" TEXT;
ALTER TABLE "pull_requests" ADD COLUMN "author_id" BIGINT;


-- What the Prisma schema cannot say. An enum's new value is compared as text, since it cannot be
-- used in the transaction that adds it.

ALTER TABLE "runs"
  DROP CONSTRAINT "runs_outcome_check",
  ADD CONSTRAINT "runs_outcome_check" CHECK (CASE WHEN "kind"::text = 'check'
    THEN ("result_hash" IS NULL) = ("verdict" IS NULL)
      AND ("status" <> 'succeeded' OR "result_hash" IS NOT NULL)
    ELSE ("status" = 'succeeded') = (coalesce("report_hash", "result_hash") IS NOT NULL)
      AND num_nonnulls("verdict", "approved_by") = 0
    END),
  DROP CONSTRAINT "runs_kind_check",
  ADD CONSTRAINT "runs_kind_check" CHECK (CASE "kind"::text
    WHEN 'score'
    THEN "origin"::text <> 'follow_up' AND num_nonnulls("scored_run_id", "input_hash", "result_hash") = 0
    WHEN 'check'
    THEN "origin"::text IN ('pull_request', 'merge_group')
      AND num_nonnulls("scored_run_id", "input_hash", "tally", "report_hash", "detection_hash") = 0
    ELSE "origin"::text = 'follow_up' AND num_nulls("scored_run_id", "input_hash") = 0
      AND num_nonnulls("pull_number", "base_branch", "change_hash", "tally", "report_hash", "detection_hash") = 0
    END);

ALTER TABLE "findings"
  ADD CONSTRAINT "findings_gate_check" CHECK (("kind"::text = 'check') = ("gate" IS NOT NULL)),
  ADD CONSTRAINT "findings_acceptance_check"
    CHECK (("kind"::text = 'check') = ("dismissal"::text = 'accepted'));
