ALTER TYPE "run_kind" ADD VALUE 'room';
ALTER TYPE "run_kind" ADD VALUE 'fix';
ALTER TYPE "step_kind" ADD VALUE 'room';
ALTER TYPE "step_kind" ADD VALUE 'fix';
ALTER TYPE "finding_kind" ADD VALUE 'room';
ALTER TYPE "severity" ADD VALUE 'critical' BEFORE 'high';
ALTER TYPE "dismissal_kind" ADD VALUE 'not_a_problem';
ALTER TYPE "dismissal_kind" ADD VALUE 'wont_fix';
ALTER TYPE "gone_reason" ADD VALUE 'not_seen';
CREATE TYPE "room_trigger" AS ENUM ('person', 'schedule', 'release', 'retest');
CREATE TYPE "retest" AS ENUM ('owed', 'done');
CREATE TYPE "issue_state" AS ENUM ('open', 'closed', 'set_aside', 'declined');

CREATE TABLE "conductors" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "settings" JSONB NOT NULL,
    "scheduled_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "pause" TEXT,
    "resumed_after" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,

    CONSTRAINT "conductors_pkey" PRIMARY KEY ("organization_id","repository_id")
);

CREATE TABLE "room_runs" (
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "trigger" "room_trigger" NOT NULL,
    "release_id" BIGINT,
    "finding_id" TEXT,
    "fix_id" UUID,
    "retest" "retest",
    "scenarios" TEXT,
    "usage" JSONB NOT NULL,
    "budget" JSONB,
    "place" INTEGER,
    "history" JSONB,
    "discovered" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "room_runs_pkey" PRIMARY KEY ("organization_id","run_id")
);

CREATE TABLE "room_records" (
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "label" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "record" TEXT NOT NULL,

    CONSTRAINT "room_records_pkey" PRIMARY KEY ("organization_id","run_id","label")
);

CREATE TABLE "room_images" (
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "room_images_pkey" PRIMARY KEY ("organization_id","run_id","name")
);

CREATE TABLE "room_issues" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "finding_id" TEXT NOT NULL,
    "number" INTEGER,
    "state" "issue_state",
    "asked_at" TIMESTAMPTZ(3),
    "told_run_id" UUID,
    "may_file" BOOLEAN NOT NULL DEFAULT false,
    "may_close_run_id" UUID,
    "changes" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL DEFAULT 0,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,

    CONSTRAINT "room_issues_pkey" PRIMARY KEY ("organization_id","repository_id","finding_id")
);

CREATE INDEX "conductors_due_at_idx" ON "conductors"("due_at");
CREATE INDEX "room_issues_due_at_idx" ON "room_issues"("due_at");

ALTER TABLE "conductors" ADD CONSTRAINT "conductors_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "room_runs" ADD CONSTRAINT "room_runs_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "room_records" ADD CONSTRAINT "room_records_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "room_images" ADD CONSTRAINT "room_images_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "room_issues" ADD CONSTRAINT "room_issues_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;


-- What the Prisma schema cannot say. An enum's new value is compared as text, since it cannot be
-- used in the transaction that adds it.

ALTER TABLE "runs"
  DROP CONSTRAINT "runs_kind_check",
  ADD CONSTRAINT "runs_kind_check" CHECK (CASE "kind"::text
    WHEN 'score'
    THEN "origin"::text <> 'follow_up' AND num_nonnulls("scored_run_id", "input_hash", "result_hash") = 0
    WHEN 'check'
    THEN "origin"::text IN ('pull_request', 'merge_group')
      AND num_nonnulls("scored_run_id", "input_hash", "tally", "report_hash", "detection_hash") = 0
    ELSE "origin"::text = 'follow_up' AND "input_hash" IS NOT NULL
      AND ("scored_run_id" IS NULL) = ("kind"::text IN ('room', 'fix'))
      AND num_nonnulls("pull_number", "base_branch", "change_hash", "tally", "report_hash", "detection_hash") = 0
    END);

ALTER TABLE "room_issues" ADD CHECK (("number" IS NULL) = ("state" IS NULL));

CALL isolate_tenants('conductors');
CALL isolate_tenants('room_runs');
CALL isolate_tenants('room_records');
CALL isolate_tenants('room_images');
CALL isolate_tenants('room_issues');

CREATE FUNCTION organizations_with_conductors_due() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT DISTINCT "organization_id" FROM "conductors" WHERE "due_at" <= now();
END;
CALL allow_lookup('organizations_with_conductors_due()', 'conductors', 'organization_id, due_at');

CREATE FUNCTION organizations_with_issues_due() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT DISTINCT "organization_id" FROM "room_issues" WHERE "due_at" <= now();
END;
CALL allow_lookup('organizations_with_issues_due()', 'room_issues', 'organization_id, due_at');
