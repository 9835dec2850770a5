ALTER TYPE "run_origin" ADD VALUE 'upload';

CREATE TYPE "token_scope" AS ENUM ('read', 'run', 'share', 'upload');

CREATE TABLE "api_tokens" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "repository_id" UUID,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "scopes" "token_scope"[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "used_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_tokens_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "slack_webhooks" (
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "slack_webhooks_pkey" PRIMARY KEY ("organization_id","repository_id")
);

CREATE TABLE "slack_messages" (
    "id" UUID NOT NULL,
    "organization_id" UUID NOT NULL,
    "repository_id" UUID NOT NULL,
    "content" JSONB NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "slack_messages_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "api_tokens_hash_key" ON "api_tokens"("hash");
CREATE INDEX "api_tokens_organization_id_user_id_idx" ON "api_tokens"("organization_id", "user_id");
CREATE INDEX "slack_messages_organization_id_repository_id_idx" ON "slack_messages"("organization_id", "repository_id");
CREATE INDEX "slack_messages_due_at_idx" ON "slack_messages"("due_at");

ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_organization_id_user_id_fkey" FOREIGN KEY ("organization_id", "user_id") REFERENCES "memberships"("organization_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "api_tokens" ADD CONSTRAINT "api_tokens_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "slack_webhooks" ADD CONSTRAINT "slack_webhooks_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "repositories"("organization_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "slack_messages" ADD CONSTRAINT "slack_messages_organization_id_repository_id_fkey" FOREIGN KEY ("organization_id", "repository_id") REFERENCES "slack_webhooks"("organization_id", "repository_id") ON DELETE CASCADE ON UPDATE CASCADE;


-- What the Prisma schema cannot say. An enum's new value is compared as text, since it cannot be
-- used in the transaction that adds it.

-- No git ref holds a colon or a space, so an upload can be in no branch's history.
ALTER TABLE "runs"
  DROP CONSTRAINT "runs_check2",
  ADD CONSTRAINT "runs_position_check" CHECK ("origin"::text IN ('branch', 'upload') OR "position" IS NULL),
  ADD CONSTRAINT "runs_upload_check" CHECK ("origin"::text <> 'upload' OR (
    coalesce("branch", '') LIKE '%: %' AND num_nonnulls("pull_number", "base_branch", "change_hash") = 0));

CALL isolate_tenants('api_tokens');
CALL isolate_tenants('slack_webhooks');
CALL isolate_tenants('slack_messages');

CREATE FUNCTION organization_of_token(token_hash text) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "organization_id" FROM "api_tokens" WHERE "hash" = token_hash;
END;
CALL allow_lookup('organization_of_token(text)', 'api_tokens', 'organization_id, hash');

CREATE FUNCTION organizations_with_messages_due() RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT DISTINCT "organization_id" FROM "slack_messages" WHERE "due_at" <= now();
END;
CALL allow_lookup('organizations_with_messages_due()', 'slack_messages', 'organization_id, due_at');
