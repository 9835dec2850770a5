-- A span carries what pages count its finding by, so that they read one table and join nothing.
ALTER TABLE "finding_spans"
  ADD COLUMN "kind" "finding_kind",
  ADD COLUMN "severity" "severity",
  ADD COLUMN "path" TEXT,
  ADD COLUMN "dismissed" BOOLEAN;

ALTER TABLE "findings" NO FORCE ROW LEVEL SECURITY;
ALTER TABLE "finding_spans" NO FORCE ROW LEVEL SECURITY;
UPDATE "finding_spans" s
SET "kind" = f."kind", "severity" = f."severity", "path" = f."path",
    "dismissed" = f."dismissal" IS NOT NULL
FROM "findings" f
WHERE (f."organization_id", f."repository_id", f."id")
    = (s."organization_id", s."repository_id", s."finding_id");
ALTER TABLE "findings" FORCE ROW LEVEL SECURITY;
ALTER TABLE "finding_spans" FORCE ROW LEVEL SECURITY;

ALTER TABLE "finding_spans"
  ALTER COLUMN "kind" SET NOT NULL,
  ALTER COLUMN "severity" SET NOT NULL,
  ALTER COLUMN "path" SET NOT NULL,
  ALTER COLUMN "dismissed" SET NOT NULL;

-- Both run for each row, so neither may keep a plan that reads a once small table whole.
CREATE FUNCTION take_facets_from_finding() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off AS $$
BEGIN
  SELECT "kind", "severity", "path", "dismissal" IS NOT NULL
  INTO NEW."kind", NEW."severity", NEW."path", NEW."dismissed"
  FROM "findings"
  WHERE ("organization_id", "repository_id", "id")
      = (NEW."organization_id", NEW."repository_id", NEW."finding_id");
  RETURN NEW;
END $$;

CREATE TRIGGER "take_facets" BEFORE INSERT ON "finding_spans"
FOR EACH ROW EXECUTE FUNCTION take_facets_from_finding();

CREATE FUNCTION give_facets_to_spans() RETURNS trigger
LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off AS $$
BEGIN
  UPDATE "finding_spans"
  SET "kind" = NEW."kind", "severity" = NEW."severity", "path" = NEW."path",
      "dismissed" = NEW."dismissal" IS NOT NULL
  WHERE ("organization_id", "repository_id", "finding_id")
      = (NEW."organization_id", NEW."repository_id", NEW."id");
  RETURN NULL;
END $$;

CREATE TRIGGER "give_facets" AFTER UPDATE ON "findings"
FOR EACH ROW WHEN ((OLD."kind", OLD."severity", OLD."path", OLD."dismissal")
  IS DISTINCT FROM (NEW."kind", NEW."severity", NEW."path", NEW."dismissal"))
EXECUTE FUNCTION give_facets_to_spans();
