-- CreateEnum
CREATE TYPE "member_role" AS ENUM ('reader', 'writer', 'admin');

-- CreateEnum
CREATE TYPE "run_kind" AS ENUM ('score');

-- CreateEnum
CREATE TYPE "run_status" AS ENUM ('queued', 'running', 'succeeded', 'failed');

-- CreateEnum
CREATE TYPE "step_kind" AS ENUM ('score');

-- CreateEnum
CREATE TYPE "step_status" AS ENUM ('waiting', 'admitted', 'running', 'finished');

-- CreateEnum
CREATE TYPE "finding_kind" AS ENUM ('fault');

-- CreateEnum
CREATE TYPE "gone_reason" AS ENUM ('caught', 'removed');

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "organizations" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "runs_at_once" INTEGER NOT NULL DEFAULT 1,
    "example_queued_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "organizations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "organization_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role" "member_role" NOT NULL,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("organization_id","user_id")
);

-- CreateTable
CREATE TABLE "repositories" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "source_key" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "repositories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" "run_kind" NOT NULL,
    "status" "run_status" NOT NULL DEFAULT 'queued',
    "branch" TEXT,
    "commit_sha" TEXT,
    "commit_subject" TEXT,
    "committed_at" TIMESTAMPTZ(3),
    "commit_depth" INTEGER,
    "progress" JSONB,
    "tally" JSONB,
    "failure" JSONB,
    "report_hash" TEXT,
    "scope_hash" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "steps" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "kind" "step_kind" NOT NULL,
    "status" "step_status" NOT NULL DEFAULT 'waiting',
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "lost_attempts" INTEGER NOT NULL DEFAULT 0,
    "lease_ends_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "steps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "blobs" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "blobs_pkey" PRIMARY KEY ("organization_id","repository_id","hash")
);

-- CreateTable
CREATE TABLE "findings" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "kind" "finding_kind" NOT NULL,
    "path" TEXT NOT NULL,
    "description" TEXT NOT NULL,

    CONSTRAINT "findings_pkey" PRIMARY KEY ("organization_id","repository_id","id")
);

-- CreateTable
CREATE TABLE "finding_spans" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "finding_id" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "opened_run_id" UUID NOT NULL,
    "closed_run_id" UUID,
    "gone_reason" "gone_reason",

    CONSTRAINT "finding_spans_pkey" PRIMARY KEY ("organization_id","repository_id","finding_id","opened_run_id")
);

-- CreateTable
CREATE TABLE "shares" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "token" TEXT NOT NULL,
    "include_source" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "shares_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "repositories_organization_id_id_key" ON "repositories"("organization_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "repositories_organization_id_source_key_key" ON "repositories"("organization_id", "source_key");

-- CreateIndex
CREATE INDEX "runs_history_idx" ON "runs"("organization_id", "repository_id", "branch", "commit_depth", "number");

-- CreateIndex
CREATE UNIQUE INDEX "runs_organization_id_id_key" ON "runs"("organization_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "runs_organization_id_repository_id_number_key" ON "runs"("organization_id", "repository_id", "number");

-- CreateIndex
CREATE INDEX "steps_organization_id_run_id_idx" ON "steps"("organization_id", "run_id");

-- CreateIndex
CREATE INDEX "steps_status_organization_id_idx" ON "steps"("status", "organization_id");

-- CreateIndex
CREATE INDEX "finding_spans_opened_run_id_idx" ON "finding_spans"("opened_run_id");

-- CreateIndex
CREATE INDEX "finding_spans_closed_run_id_idx" ON "finding_spans"("closed_run_id");

-- CreateIndex
CREATE UNIQUE INDEX "shares_token_key" ON "shares"("token");

-- CreateIndex
CREATE INDEX "shares_organization_id_run_id_idx" ON "shares"("organization_id", "run_id");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_organization_id_fkey" FOREIGN KEY ("organization_id") REFERENCES "organizations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "repositories" ADD CONSTRAINT "repositories_organization_id_fkey" FOREIGN KEY ("organization_id") REFERENCES "organizations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runs" ADD CONSTRAINT "runs_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "steps" ADD CONSTRAINT "steps_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "blobs" ADD CONSTRAINT "blobs_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "findings" ADD CONSTRAINT "findings_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "finding_spans" ADD CONSTRAINT "finding_spans_organization_id_repository_id_finding_id_fkey" FOREIGN KEY ("organization_id", "repository_id", "finding_id") REFERENCES "findings"("organization_id", "repository_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "finding_spans" ADD CONSTRAINT "finding_spans_organization_id_opened_run_id_fkey" FOREIGN KEY ("organization_id", "opened_run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "finding_spans" ADD CONSTRAINT "finding_spans_organization_id_closed_run_id_fkey" FOREIGN KEY ("organization_id", "closed_run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "shares" ADD CONSTRAINT "shares_organization_id_run_id_fkey" FOREIGN KEY ("organization_id", "run_id") REFERENCES "runs"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;


-- What the Prisma schema cannot say. packages/db/src/tenancy tests all of it.

ALTER TABLE "organizations" ADD CHECK ("runs_at_once" > 0);
ALTER TABLE "runs"
  ADD CHECK (("status" = 'succeeded') = ("report_hash" IS NOT NULL)),
  ADD CHECK (("status" = 'failed') = ("failure" IS NOT NULL));
ALTER TABLE "steps" ADD CHECK (("status" = 'running') = ("lease_ends_at" IS NOT NULL));
ALTER TABLE "finding_spans" ADD CHECK (("closed_run_id" IS NULL) = ("gone_reason" IS NULL));

-- Roles belong to the whole server, so each owner gets a pair of its own: two installations on one
-- server share nothing. tenant_role() runs the application's queries; lookup_role() owns the
-- functions that find a tenant. The owner may become either, and inherits from neither.
DO $$
DECLARE
  purpose text;
  role_name name;
BEGIN
  FOREACH purpose IN ARRAY ARRAY['tenant', 'lookup'] LOOP
    role_name := format('proctor_%s_%s', purpose, left(md5(current_user), 8));
    BEGIN
      IF to_regrole(role_name) IS NULL THEN
        EXECUTE format('CREATE ROLE %I NOLOGIN', role_name);
      END IF;
    EXCEPTION WHEN duplicate_object OR unique_violation THEN
      NULL; -- Another of this owner's databases was being migrated at the same moment.
    END;
    IF NOT pg_has_role(role_name, 'SET') THEN
      EXECUTE format('GRANT %I TO CURRENT_USER WITH SET TRUE, INHERIT FALSE', role_name);
    END IF;
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', current_schema, role_name);
    EXECUTE format(
      'CREATE FUNCTION %I() RETURNS text LANGUAGE sql IMMUTABLE RETURN %L::text',
      purpose || '_role', role_name);
  END LOOP;
END $$;

-- Once set in a session, a setting reads as '' rather than NULL after its transaction.
CREATE FUNCTION current_organization() RETURNS uuid LANGUAGE sql STABLE
  RETURN nullif(current_setting('proctor.organization_id', true), '')::uuid;

CREATE PROCEDURE isolate_tenants(tbl regclass, tenant_column name DEFAULT 'organization_id')
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tbl);
  EXECUTE format(
    'CREATE POLICY tenant ON %s USING (%I = current_organization())', tbl, tenant_column);
  EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %I', tbl, tenant_role());
END $$;

-- Hands a SECURITY DEFINER function to a role that can read the named columns of every tenant's
-- rows, and nothing else. Left with the owner, it would see no row, or as a superuser everything.
CREATE PROCEDURE allow_lookup(func regprocedure, tbl regclass, columns text)
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('GRANT SELECT (%s) ON %s TO %I', columns, tbl, lookup_role());
  EXECUTE format('DROP POLICY IF EXISTS lookup ON %s', tbl);
  EXECUTE format('CREATE POLICY lookup ON %s FOR SELECT TO %I USING (true)', tbl, lookup_role());
  EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', func);
  EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO %I', func, tenant_role());
  -- Postgres gives a function only to a role that could have created it.
  EXECUTE format('GRANT CREATE ON SCHEMA %I TO %I', current_schema, lookup_role());
  EXECUTE format('ALTER FUNCTION %s OWNER TO %I', func, lookup_role());
  EXECUTE format('REVOKE CREATE ON SCHEMA %I FROM %I', current_schema, lookup_role());
END $$;

REVOKE ALL ON PROCEDURE isolate_tenants, allow_lookup FROM PUBLIC;

DO $$ BEGIN EXECUTE format('GRANT SELECT, INSERT ON "users" TO %I', tenant_role()); END $$;

CALL isolate_tenants('organizations', 'id');
CALL isolate_tenants('memberships');
CALL isolate_tenants('repositories');
CALL isolate_tenants('runs');
CALL isolate_tenants('steps');
CALL isolate_tenants('blobs');
CALL isolate_tenants('findings');
CALL isolate_tenants('finding_spans');
CALL isolate_tenants('shares');

CREATE FUNCTION organization_of_share(share_token text) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "shares" WHERE "token" = share_token;
END;
CALL allow_lookup('organization_of_share(text)', 'shares', 'organization_id, token');

CREATE FUNCTION organizations_with_unfinished_steps() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT DISTINCT "organization_id" FROM "steps"
  WHERE "status" IN ('waiting', 'admitted', 'running');
END;
CALL allow_lookup('organizations_with_unfinished_steps()', 'steps', 'organization_id, status');
