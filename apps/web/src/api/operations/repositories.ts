import { findRepositories } from "@proctor/platform";
import { z } from "zod";
import { operation } from "../operation.ts";
import { pageUrl } from "../page-url.ts";
import { pageQuery, pageSchema, readPage } from "../paging.ts";

const repositorySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    url: z.string().describe("Its page in Proctor."),
    github: z
      .object({ url: z.string(), defaultBranch: z.string(), isPublic: z.boolean() })
      .nullable(),
  })
  .meta({ id: "Repository" });

export const REPOSITORY_OPERATIONS = [
  operation(
    {
      id: "listRepositories",
      summary: "List the repositories that the token reaches",
      method: "GET",
      path: "/repositories",
      // A token that only uploads has to find its repository too.
      scope: null,
      query: pageQuery.extend({
        name: z.string().optional().describe("A whole name, such as `owner/name`."),
      }),
      response: pageSchema(repositorySchema),
    },
    async ({ viewer, organization, query }) => {
      const { items, nextCursor } = await readPage(
        query,
        { schema: z.guid(), of: ({ id }: { id: string }) => id },
        (after, limit) =>
          findRepositories(viewer, organization.id, { name: query.name, after, limit }),
      );
      const linked = items.map((each) => ({ ...each, url: pageUrl(`/repositories/${each.id}`) }));
      return { items: linked, nextCursor };
    },
  ),
];
