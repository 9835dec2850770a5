import { ROOM_SEVERITIES, mutantSchema } from "@proctor/core";
import { getFinding, listRunFindings, sliceFindings } from "@proctor/platform";
import { z } from "zod";
import { FORMATS, exportFindings } from "../../findings/export/export-findings.ts";
import { STATE_FILTERS, findingHref } from "../../findings/findings-view.ts";
import { operation } from "../operation.ts";
import { pageUrl } from "../page-url.ts";
import { pageQuery, pageSchema, readPage } from "../paging.ts";

const kind = z.enum(["fault", "check", "room"]);
const severity = z.enum(ROOM_SEVERITIES);
const state = z.enum(["new", "still", "back", "gone"]);
const byId = { schema: z.string(), of: ({ id }: { id: string }) => id };

const filters = z.object({
  kind: kind.default("fault").describe("Rooms' findings are for writers."),
  branch: z.string().optional().describe("A branch, or a series of uploads."),
  state: z.enum(STATE_FILTERS).default("open"),
  severity: severity.optional(),
  file: z.string().optional().describe("A file or a folder."),
  search: z.string().optional(),
});

const summary = { id: z.string(), severity, path: z.string(), description: z.string() };

const findingSchema = z
  .object({
    ...summary,
    url: z.string().describe("Its page in Proctor."),
    kind,
    state: state.nullable().describe("Null where the branch has never had it."),
    location: mutantSchema.shape.location.nullable(),
    dismissal: z
      .object({ kind: z.string(), reason: z.string(), by: z.string(), at: z.date() })
      .nullable(),
  })
  .meta({ id: "Finding" });

export const FINDING_OPERATIONS = [
  operation(
    {
      id: "listFindings",
      summary: "List a branch's findings, by id",
      method: "GET",
      path: "/repositories/{repositoryId}/findings",
      scope: "read",
      query: filters.extend(pageQuery.shape),
      response: pageSchema(findingSchema),
    },
    ({ viewer, params: { repositoryId }, query }) =>
      readPage(query, byId, async (after, limit) => {
        const all = await sliceFindings(viewer, repositoryId, query, { after: after ?? "", limit });
        const urlOf = (id: string) => pageUrl(findingHref(repositoryId, id, query.branch));
        return all.map((finding) => ({ ...finding, url: urlOf(finding.id) }));
      }),
  ),
  operation(
    {
      id: "getFinding",
      summary: "Read a finding and its history, by its id or an alias",
      method: "GET",
      path: "/repositories/{repositoryId}/findings/{findingId}",
      scope: "read",
      query: filters.pick({ branch: true }),
      response: z.object({
        ...findingSchema.shape,
        branch: z.string().nullable(),
        timeline: z.array(z.object({ type: z.string(), runId: z.string(), at: z.date() })),
      }),
    },
    async ({ viewer, params: { repositoryId, findingId }, query }) => {
      const finding = await getFinding(viewer, repositoryId, findingId, query);
      return {
        ...finding,
        url: pageUrl(findingHref(repositoryId, finding.id, query.branch)),
        location: finding.sighting?.mutant.location ?? null,
        timeline: finding.timeline.map(({ type, run }) => ({
          type,
          runId: run.id,
          at: run.createdAt,
        })),
      };
    },
  ),
  ...(["sarif", "csv"] as const).map((format) =>
    operation(
      {
        id: format === "csv" ? "exportCsv" : "exportSarif",
        summary: `Export findings as ${format.toUpperCase()}`,
        method: "GET",
        path: `/repositories/{repositoryId}/findings.${format}`,
        scope: "read",
        query: filters,
        response: FORMATS[format].type,
      },
      ({ viewer, params, query }) => exportFindings(viewer, params.repositoryId, query, format),
    ),
  ),
  operation(
    {
      id: "listRunFindings",
      summary: "List what a score saw or ended, against the run before it or its base",
      method: "GET",
      path: "/runs/{runId}/findings",
      scope: "read",
      query: pageQuery.extend({ state: state.optional() }),
      response: pageSchema(
        z.object({ ...summary, state, goneReason: z.string().nullable(), dismissed: z.boolean() }),
      ),
    },
    ({ viewer, params, query }) =>
      readPage(query, byId, async (after, limit) =>
        (await listRunFindings(viewer, params.runId))
          .filter((each) => each.id > (after ?? "") && each.state === (query.state ?? each.state))
          .sort((a, b) => (a.id < b.id ? -1 : 1))
          .slice(0, limit),
      ),
  ),
];
