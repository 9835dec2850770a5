-- CreateEnum
CREATE TYPE "run_origin" AS ENUM ('branch', 'pull_request', 'merge_group');

-- CreateEnum
CREATE TYPE "severity" AS ENUM ('high', 'medium', 'low');

-- CreateEnum
CREATE TYPE "dismissal_kind" AS ENUM ('equivalent', 'not_worth_testing');

-- AlterEnum
ALTER TYPE "run_status" ADD VALUE 'held';
ALTER TYPE "run_status" ADD VALUE 'cancelled';

-- CreateEnum
CREATE TYPE "installation_state" AS ENUM ('active', 'suspended', 'deleted');

-- RenameColumn
ALTER TABLE "runs" RENAME COLUMN "commit_depth" TO "position";

-- AlterTable
ALTER TABLE "findings" ADD COLUMN     "dismissal" "dismissal_kind",
ADD COLUMN     "dismissal_reason" TEXT,
ADD COLUMN     "dismissed_at" TIMESTAMPTZ(3),
ADD COLUMN     "dismissed_by" TEXT,
ADD COLUMN     "first_run_id" UUID,
ADD COLUMN     "severity" "severity" NOT NULL DEFAULT 'medium';

-- AlterTable
ALTER TABLE "memberships" ALTER COLUMN "role" DROP NOT NULL;

-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "github_id" BIGINT,
ADD COLUMN     "installation_id" BIGINT,
ADD COLUMN     "installation_url" TEXT,
ADD COLUMN     "paused_until" TIMESTAMPTZ(3),
ADD COLUMN     "reconcile_at" TIMESTAMPTZ(3),
ADD COLUMN     "installation_state" "installation_state";

-- AlterTable
ALTER TABLE "repositories" ADD COLUMN     "automatic" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "badge_token" TEXT,
ADD COLUMN     "branch_patterns" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "comments" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "confirmed_at" TIMESTAMPTZ(3),
ADD COLUMN     "default_branch" TEXT,
ADD COLUMN     "github_id" BIGINT,
ADD COLUMN     "is_public" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "removed_at" TIMESTAMPTZ(3),
ADD COLUMN     "scores_drafts" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "url" TEXT;

-- AlterTable
ALTER TABLE "runs" DROP COLUMN "scope_hash",
ADD COLUMN     "findings_hash" TEXT,
ADD COLUMN     "base_branch" TEXT,
ADD COLUMN     "base_run_id" UUID,
ADD COLUMN     "cancellation" TEXT,
ADD COLUMN     "change_hash" TEXT,
ADD COLUMN     "from_fork" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "origin" "run_origin" NOT NULL DEFAULT 'branch',
ADD COLUMN     "pull_number" INTEGER;

-- AlterTable
ALTER TABLE "steps" ADD COLUMN     "not_before" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "access_checked_at" TIMESTAMPTZ(3),
ADD COLUMN     "github_id" BIGINT,
ADD COLUMN     "github_tokens" TEXT;

-- CreateTable
CREATE TABLE "github_app" (
    "only" BOOLEAN NOT NULL DEFAULT true,
    "credentials" TEXT NOT NULL,
    "reconcile_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "github_app_pkey" PRIMARY KEY ("only")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "id" TEXT NOT NULL,
    "installation_id" BIGINT NOT NULL,
    "hint" JSONB NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "received_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "grants" (
    "organization_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "repository_github_id" BIGINT NOT NULL,
    "role" "member_role" NOT NULL,

    CONSTRAINT "grants_pkey" PRIMARY KEY ("organization_id","user_id","repository_github_id")
);

-- CreateTable
CREATE TABLE "branches" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "head_sha" TEXT,
    "position" INTEGER NOT NULL,

    CONSTRAINT "branches_pkey" PRIMARY KEY ("organization_id","repository_id","name")
);

-- CreateTable
CREATE TABLE "pull_requests" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "is_open" BOOLEAN NOT NULL,
    "head_sha" TEXT NOT NULL,
    "base_branch" TEXT NOT NULL,
    "comment_id" BIGINT,

    CONSTRAINT "pull_requests_pkey" PRIMARY KEY ("organization_id","repository_id","number")
);

-- CreateTable
CREATE TABLE "checks" (
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL DEFAULT 0,
    "failures" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "checks_pkey" PRIMARY KEY ("organization_id","run_id")
);

-- CreateTable
CREATE TABLE "finding_aliases" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "finding_id" TEXT NOT NULL,

    CONSTRAINT "finding_aliases_pkey" PRIMARY KEY ("organization_id","repository_id","fingerprint")
);

-- CreateIndex
CREATE INDEX "finding_aliases_finding_idx" ON "finding_aliases"("organization_id", "repository_id", "finding_id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_due_at_idx" ON "webhook_deliveries"("due_at");

-- CreateIndex
CREATE INDEX "webhook_deliveries_received_at_idx" ON "webhook_deliveries"("received_at");

-- CreateIndex
CREATE INDEX "checks_due_at_idx" ON "checks"("due_at");

-- CreateIndex
CREATE UNIQUE INDEX "organizations_github_id_key" ON "organizations"("github_id");

-- CreateIndex
CREATE UNIQUE INDEX "organizations_installation_id_key" ON "organizations"("installation_id");

-- CreateIndex
CREATE UNIQUE INDEX "repositories_organization_id_github_id_key" ON "repositories"("organization_id", "github_id");

-- CreateIndex
CREATE INDEX "runs_pull_request_idx" ON "runs"("organization_id", "repository_id", "pull_number", "number");

-- CreateIndex
CREATE INDEX "runs_commit_idx" ON "runs"("organization_id", "repository_id", "commit_sha");

-- CreateIndex
CREATE UNIQUE INDEX "users_github_id_key" ON "users"("github_id");

-- AddForeignKey
ALTER TABLE "grants" ADD CONSTRAINT "grants_organization_id_user_id_fkey" FOREIGN KEY ("organization_id", "user_id") REFERENCES "memberships"("organization_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "branches" ADD CONSTRAINT "branches_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pull_requests" ADD CONSTRAINT "pull_requests_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "checks" ADD CONSTRAINT "checks_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "finding_aliases" ADD CONSTRAINT "finding_aliases_organization_id_repository_id_finding_id_fkey" FOREIGN KEY ("organization_id", "repository_id", "finding_id") REFERENCES "findings"("organization_id", "repository_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;


-- What the Prisma schema cannot say. packages/db/src/tenancy tests all of it.

ALTER TABLE "github_app" ADD CHECK ("only");
ALTER TABLE "runs" ADD CHECK ("origin" = 'branch' OR "position" IS NULL);
ALTER TABLE "findings" ADD CHECK (("dismissal" IS NULL) = ("dismissed_at" IS NULL));

-- Partial, or else a foreign key's check may choose it, and read every finding for each new span.
CREATE INDEX "findings_dismissed_idx" ON "findings"("organization_id", "repository_id", "id")
  WHERE "dismissal" IS NOT NULL;

DO $$ BEGIN
  EXECUTE format('GRANT UPDATE ON "users" TO %I', tenant_role());
  EXECUTE format('GRANT SELECT, INSERT, UPDATE ON "github_app" TO %I', tenant_role());
  EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON "webhook_deliveries" TO %I', tenant_role());
END $$;

CALL isolate_tenants('grants');
CALL isolate_tenants('branches');
CALL isolate_tenants('pull_requests');
CALL isolate_tenants('checks');
CALL isolate_tenants('finding_aliases');

CREATE FUNCTION organization_of_repository(wanted uuid) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "repositories" WHERE "id" = wanted;
END;
CALL allow_lookup('organization_of_repository(uuid)', 'repositories', 'organization_id, id');

CREATE FUNCTION organization_of_run(wanted uuid) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "runs" WHERE "id" = wanted;
END;
CALL allow_lookup('organization_of_run(uuid)', 'runs', 'organization_id, id');

CREATE FUNCTION organization_of_share_id(wanted uuid) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "shares" WHERE "id" = wanted;
END;
CALL allow_lookup('organization_of_share_id(uuid)', 'shares', 'id');

CREATE FUNCTION organizations_of_user(wanted uuid) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "memberships" WHERE "user_id" = wanted;
END;
CALL allow_lookup('organizations_of_user(uuid)', 'memberships', 'organization_id, user_id');

CREATE FUNCTION organization_of_account(wanted bigint) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "id" FROM "organizations" WHERE "github_id" = wanted;
END;
CALL allow_lookup('organization_of_account(bigint)', 'organizations', 'id, github_id');

CREATE FUNCTION organization_of_installation(wanted bigint) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "id" FROM "organizations" WHERE "installation_id" = wanted;
END;
CALL allow_lookup('organization_of_installation(bigint)', 'organizations', 'installation_id');

CREATE FUNCTION organizations_to_reconcile() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "id" FROM "organizations" WHERE "reconcile_at" <= now();
END;
CALL allow_lookup('organizations_to_reconcile()', 'organizations', 'reconcile_at');

CREATE FUNCTION organizations_with_checks_due() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT DISTINCT "organization_id" FROM "checks" WHERE "due_at" <= now();
END;
CALL allow_lookup('organizations_with_checks_due()', 'checks', 'organization_id, due_at');
