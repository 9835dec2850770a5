import { describeRepository, type RepositoryDescription } from "@proctor/platform";
import type { Metadata } from "next";
import { cache } from "react";
import { orNotFound } from "../access/or-not-found.ts";
import { currentViewer } from "../access/require-viewer.ts";
import { unfurl } from "../previews/unfurl.ts";

export interface RepositoryRoute<More = unknown> {
  params: Promise<{ id: string } & More>;
  searchParams: Promise<unknown>;
}

/** Asked once for a page and its title. */
export const loadRepository = cache(async (id: string): Promise<RepositoryDescription> =>
  orNotFound(describeRepository(await currentViewer(), id)),
);

/** The `generateMetadata` of one of a repository's pages. */
export function titled(page: string): (route: RepositoryRoute) => Promise<Metadata> {
  return async ({ params }) => {
    const { id, name, github } = await loadRepository((await params).id);
    const title = `${page} · ${name}`;
    const description = `Would the tests of ${name} notice a bug?`;
    const under = `/repositories/${id}`;
    return { title, ...(github?.isPublic && unfurl({ title, description, under })) };
  };
}
