-- CreateEnum
CREATE TYPE "plan" AS ENUM ('free', 'team', 'business');

-- CreateEnum
CREATE TYPE "usage_kind" AS ENUM ('reserved', 'released', 'used');

-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "plan" "plan" NOT NULL DEFAULT 'free',
ALTER COLUMN "runs_at_once" DROP NOT NULL,
ALTER COLUMN "runs_at_once" DROP DEFAULT;

-- AlterTable
ALTER TABLE "repositories" ADD COLUMN     "minutes_cap" INTEGER,
ADD COLUMN     "place_taken_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "steps" ADD COLUMN     "failed_fetches" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "postponed_at" TIMESTAMPTZ(3),
ADD COLUMN     "progress" JSONB,
ADD COLUMN     "result" BYTEA,
ADD COLUMN     "sandbox_seconds" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "shard" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "shards" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "test_variables" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "test_variables_pkey" PRIMARY KEY ("organization_id","repository_id","name")
);

-- CreateTable
CREATE TABLE "verdict_caches" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "owner" TEXT NOT NULL,
    "conditions" TEXT NOT NULL,
    "content" BYTEA NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "verdict_caches_pkey" PRIMARY KEY ("organization_id","repository_id","owner")
);

-- CreateTable
CREATE TABLE "usage_entries" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "month" DATE NOT NULL,
    "kind" "usage_kind" NOT NULL,
    "seconds" INTEGER NOT NULL,
    "agent_runs" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "usage_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_events" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "audit_events_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "usage_entries_month_idx" ON "usage_entries"("organization_id", "month", "repository_id", "seconds", "agent_runs");

-- CreateIndex
CREATE INDEX "usage_entries_run_id_idx" ON "usage_entries"("run_id");

-- CreateIndex
CREATE INDEX "audit_events_organization_id_created_at_id_idx" ON "audit_events"("organization_id", "created_at", "id");

-- AddForeignKey
ALTER TABLE "test_variables" ADD CONSTRAINT "test_variables_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "verdict_caches" ADD CONSTRAINT "verdict_caches_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "usage_entries" ADD CONSTRAINT "usage_entries_organization_id_fkey" FOREIGN KEY ("organization_id") REFERENCES "organizations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_events" ADD CONSTRAINT "audit_events_organization_id_fkey" FOREIGN KEY ("organization_id") REFERENCES "organizations"("id") ON DELETE CASCADE ON UPDATE CASCADE;


-- What the Prisma schema cannot say. packages/db/src/tenancy tests all of it.

-- 1 was every organization's default, which the plan now gives.
ALTER TABLE "organizations" NO FORCE ROW LEVEL SECURITY;
UPDATE "organizations" SET "runs_at_once" = NULL WHERE "runs_at_once" = 1;
ALTER TABLE "organizations" FORCE ROW LEVEL SECURITY;

ALTER TABLE "repositories" ADD CHECK ("minutes_cap" >= 0);
ALTER TABLE "steps" ADD CHECK ("shard" BETWEEN 1 AND "shards");

CALL isolate_tenants('test_variables');
CALL isolate_tenants('verdict_caches');
CALL isolate_tenants('usage_entries');
CALL isolate_tenants('audit_events');

-- Deleting an organization still takes these rows, since a foreign key acts as the table's owner.
DO $$ BEGIN
  EXECUTE format('REVOKE UPDATE, DELETE ON "usage_entries", "audit_events" FROM %I', tenant_role());
END $$;

CREATE UNIQUE INDEX "usage_entries_settled_once" ON "usage_entries"("run_id", "kind")
  WHERE "kind" <> 'reserved';

-- However it happens, so that a repository that comes back cannot oust the one that took its place.
CREATE FUNCTION free_place() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW."place_taken_at" := NULL;
  RETURN NEW;
END $$;
CREATE TRIGGER "free_place" BEFORE UPDATE OF "is_public", "removed_at" ON "repositories"
  FOR EACH ROW WHEN (NEW."is_public" OR NEW."removed_at" IS NOT NULL) EXECUTE FUNCTION free_place();
