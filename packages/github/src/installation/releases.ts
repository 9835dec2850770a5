import { nullOn } from "../errors.ts";
import type { RepositoryClient } from "./repositories.ts";

/** The commit that a published release's tag names. Null for a draft, and where either is gone. */
export async function getReleasedCommit(
  { octokit, at }: RepositoryClient,
  id: number,
): Promise<string | null> {
  const release = await nullOn(
    [404],
    octokit.request("GET /repos/{owner}/{repo}/releases/{release_id}", { ...at, release_id: id }),
  );
  if (!release || release.data.draft) return null;
  const request = octokit.request("GET /repos/{owner}/{repo}/commits/{ref}", {
    ...at,
    ref: `tags/${release.data.tag_name}`,
  });
  return (await nullOn([404, 422], request))?.data.sha ?? null;
}
