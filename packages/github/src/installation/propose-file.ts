import { createHash } from "node:crypto";
import { nullOn } from "../errors.ts";
import { getBranchHead } from "./branches.ts";
import type { RepositoryClient } from "./repositories.ts";

export interface Proposal {
  base: string;
  branchPrefix: string;
  path: string;
  text: string;
  /** What the proposer takes the file to hold now. */
  replaces: string | null;
  title: string;
  body: string;
}

const ALREADY_EXISTS = 422;

/**
 * Opens a pull request that writes one file, and returns its number. Its branch is named for the
 * change, so a second call finds the first one's work and overwrites nobody's.
 */
export async function proposeFile(
  client: RepositoryClient,
  { base, branchPrefix, path, text, replaces, title, body }: Proposal,
): Promise<number | "no-base" | "unchanged" | "unseen"> {
  const { octokit, at } = client;
  const sha = await getBranchHead(client, base);
  if (sha === null) return "no-base";
  const bytes = Buffer.from(text);
  const read = async (ref: string) => {
    const request = octokit.request("GET /repos/{owner}/{repo}/contents/{path}", {
      ...at,
      path,
      ref,
    });
    const file = (await nullOn([404], request))?.data;
    if (!file || !("content" in file)) return undefined;
    return {
      sha: file.sha,
      text: new TextDecoder().decode(Buffer.from(file.content ?? "", "base64")),
    };
  };
  const atBase = await read(sha);
  if (atBase?.text === text) return "unchanged";
  if (atBase && atBase.text !== replaces) return "unseen";

  const branch =
    branchPrefix + createHash("sha256").update(sha).update(bytes).digest("hex").slice(0, 8);
  const ref = `refs/heads/${branch}`;
  await nullOn(
    [ALREADY_EXISTS],
    octokit.request("POST /repos/{owner}/{repo}/git/refs", { ...at, ref, sha }),
  );
  const onBranch = await read(branch);
  if (onBranch?.sha === atBase?.sha) {
    await octokit.request("PUT /repos/{owner}/{repo}/contents/{path}", {
      ...at,
      path,
      branch,
      message: title,
      content: bytes.toString("base64"),
      ...(onBranch && { sha: onBranch.sha }),
    });
  }
  const head = `${at.owner}:${branch}`;
  const [open] = (await octokit.request("GET /repos/{owner}/{repo}/pulls", { ...at, head, base }))
    .data;
  if (open) return open.number;
  const wanted = { ...at, head: branch, base, title, body };
  return (await octokit.request("POST /repos/{owner}/{repo}/pulls", wanted)).data.number;
}
