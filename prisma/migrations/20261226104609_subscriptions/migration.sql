-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "payment_failed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "plan_checked_at" TIMESTAMPTZ(3),
ADD COLUMN     "plan_ends_at" TIMESTAMPTZ(3),
ADD COLUMN     "stripe_customer_id" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "organizations_stripe_customer_id_key" ON "organizations"("stripe_customer_id");


-- What the Prisma schema cannot say. packages/db/src/tenancy tests all of it.

CREATE FUNCTION organization_of_customer(wanted text) RETURNS SETOF uuid
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
  SELECT "id" FROM "organizations" WHERE "stripe_customer_id" = wanted;
END;
CALL allow_lookup('organization_of_customer(text)', 'organizations', 'stripe_customer_id');
