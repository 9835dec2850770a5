-- CreateEnum
CREATE TYPE "registry_kind" AS ENUM ('npm', 'python');

-- AlterEnum
ALTER TYPE "run_origin" ADD VALUE 'trial';

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "detection_hash" TEXT,
ADD COLUMN     "draft_hash" TEXT,
ADD COLUMN     "projects" JSONB,
ADD COLUMN     "shortlist_hash" TEXT,
ADD COLUMN     "timings" JSONB;

-- CreateTable
CREATE TABLE "registries" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "kind" "registry_kind" NOT NULL,
    "scopes" TEXT[],
    "credentials" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "registries_pkey" PRIMARY KEY ("organization_id","repository_id","url")
);

-- AddForeignKey
ALTER TABLE "registries" ADD CONSTRAINT "registries_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_tenants('registries');
