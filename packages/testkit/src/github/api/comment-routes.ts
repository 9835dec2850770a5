import { z } from "zod";
import { requireInstallation } from "../http/identify.ts";
import { paged } from "../http/paged.ts";
import { orNotFound } from "../http/refusal.ts";
import { type Call, readJson } from "../http/route.ts";
import { commentJson, commentOnPageJson } from "../json/comment.ts";
import { issuePage } from "../json/issue.ts";
import { pullPage } from "../json/pull.ts";
import { addComment } from "../state/pulls.ts";
import type { RepositoryRecord } from "../state/records.ts";
import { timestamp } from "../state/world.ts";
import { namedPull } from "./pull-routes.ts";
import { repositoryRoute } from "./repository-route.ts";

const commentRequest = z.object({
  body: z
    .string()
    .regex(/\S/, "Body cannot be blank")
    .max(65_536, "Body is too long (maximum is 65536 characters)"),
});

export const commentRoutes = [
  repositoryRoute("GET", "/issues/:number/comments", ["pull_requests", "read"], listComments),
  repositoryRoute("POST", "/issues/:number/comments", ["pull_requests", "write"], createComment),
  repositoryRoute("GET", "/issues/comments/:id", ["pull_requests", "read"], getComment),
  repositoryRoute("PATCH", "/issues/comments/:id", ["pull_requests", "write"], updateComment),
  repositoryRoute("DELETE", "/issues/comments/:id", ["pull_requests", "write"], deleteComment),
].flat();

function listComments(call: Call, repository: RepositoryRecord): Response {
  const { thread, page } = namedThread(call, repository);
  const all = thread.comments.map((comment) => commentOnPageJson(call.world, page, comment));
  return paged(call, all);
}

async function createComment(call: Call, repository: RepositoryRecord): Promise<Response> {
  const { app } = requireInstallation(call).installation;
  const { thread, page } = namedThread(call, repository);
  const { body } = await readJson(call, commentRequest);
  const comment = addComment(call.world, thread, { body, author: app.bot, app });
  return Response.json(commentOnPageJson(call.world, page, comment), { status: 201 });
}

function getComment(call: Call, repository: RepositoryRecord): Response {
  const { pull, comment } = namedComment(call, repository);
  return Response.json(commentJson(call.world, pull, comment));
}

async function updateComment(call: Call, repository: RepositoryRecord): Promise<Response> {
  requireInstallation(call);
  const { pull, comment } = namedComment(call, repository);
  comment.body = (await readJson(call, commentRequest)).body;
  comment.updatedAt = timestamp();
  return Response.json(commentJson(call.world, pull, comment));
}

function deleteComment(call: Call, repository: RepositoryRecord): Response {
  requireInstallation(call);
  const { pull, comment } = namedComment(call, repository);
  pull.comments = pull.comments.filter((other) => other !== comment);
  return new Response(null, { status: 204 });
}

function namedThread(call: Call, repository: RepositoryRecord) {
  const issue = repository.issues.find(({ number }) => number === Number(call.param("number")));
  if (issue) return { thread: issue, page: issuePage(call.world, repository, issue) };
  const pull = namedPull(call, repository);
  return { thread: pull, page: pullPage(call.world, pull) };
}

function namedComment({ param }: Call, { pulls }: RepositoryRecord) {
  const all = pulls.flatMap((pull) => pull.comments.map((comment) => ({ pull, comment })));
  return orNotFound(all.find(({ comment }) => comment.id === Number(param("id"))));
}
