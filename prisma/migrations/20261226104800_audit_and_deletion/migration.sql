-- AlterTable
ALTER TABLE "audit_events" ADD COLUMN     "repository_id" UUID;


-- What the Prisma schema cannot say. packages/platform/src/organizations tests it.

-- Deleting a user takes their memberships, in every tenant. So a tenant's DELETE passes over anyone
-- who has one. The row is locked by now, which holds back a membership that is being added.
CREATE FUNCTION keep_members() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  RETURN CASE WHEN NOT EXISTS (SELECT FROM organizations_of_user(OLD."id")) THEN OLD END;
END $$;

CREATE TRIGGER keep_members BEFORE DELETE ON "users" FOR EACH ROW
  WHEN (current_user = tenant_role()) EXECUTE FUNCTION keep_members();

DO $$ BEGIN EXECUTE format('GRANT DELETE ON "users" TO %I', tenant_role()); END $$;
