import { z } from "zod";
import { moveBranch } from "../changes/move-branch.ts";
import { branchesOf } from "../git/read-history.ts";
import { git } from "../git/run-git.ts";
import { writeCommit } from "../git/write-commit.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readJson } from "../http/route.ts";
import type { RepositoryRecord } from "../state/records.ts";
import { repositoryRoute } from "./repository-route.ts";

const newRef = z.object({ ref: z.string().startsWith("refs/heads/"), sha: z.string() });
const newContent = z.object({
  message: z.string(),
  content: z.base64(),
  branch: z.string().optional(),
  sha: z.string().optional(),
});

export const contentRoutes = [
  repositoryRoute("POST", "/git/refs", ["contents", "write"], createRef),
  repositoryRoute("GET", "/contents/:path{.+}", ["contents", "read"], getFile),
  repositoryRoute("PUT", "/contents/:path{.+}", ["contents", "write"], putFile),
].flat();

async function createRef(call: Call, repository: RepositoryRecord): Promise<Response> {
  const { ref, sha } = await readJson(call, newRef);
  const branch = ref.replace("refs/heads/", "");
  if (branchesOf(repository.gitDir).has(branch)) throw new Refusal(422, "Reference already exists");
  await call.send(moveBranch(call.world, repository, branch, sha));
  return Response.json({ ref, object: { type: "commit", sha } }, { status: 201 });
}

function getFile({ param, query }: Call, { gitDir, defaultBranch }: RepositoryRecord): Response {
  const path = param("path");
  const sha = orNotFound(blobAt(gitDir, query.get("ref") ?? defaultBranch, path));
  // The helper trims what git prints, so the size tells how many line ends there were.
  const text = git(gitDir, ["cat-file", "blob", sha]);
  const size = Number(git(gitDir, ["cat-file", "-s", sha]));
  const content = Buffer.from(text + "\n".repeat(size - Buffer.byteLength(text))).toString(
    "base64",
  );
  return Response.json({ type: "file", encoding: "base64", path, sha, size, content });
}

async function putFile(call: Call, repository: RepositoryRecord): Promise<Response> {
  const { gitDir, defaultBranch } = repository;
  const { message, content, sha, branch = defaultBranch } = await readJson(call, newContent);
  const path = call.param("path");
  const parent = orNotFound(branchesOf(gitDir).get(branch));
  const held = blobAt(gitDir, parent, path);
  if (held && !sha) throw new Refusal(422, 'Invalid request.\n\n"sha" wasn\'t supplied.');
  if (held !== sha) throw new Refusal(409, `${path} does not match ${sha}`);
  const commit = writeCommit(gitDir, {
    parent,
    message,
    files: { [path]: Buffer.from(content, "base64") },
  });
  await call.send(moveBranch(call.world, repository, branch, commit));
  return Response.json({ commit: { sha: commit } }, { status: held ? 200 : 201 });
}

function blobAt(gitDir: string, ref: string, path: string): string | undefined {
  const commit = branchesOf(gitDir).get(ref) ?? orNotFound(/^[\da-f]{40}$/.exec(ref)?.[0]);
  return git(gitDir, ["ls-tree", commit, "--", path]).split(/\s/)[2];
}
