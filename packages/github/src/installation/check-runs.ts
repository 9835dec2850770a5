import { PER_PAGE } from "../octokit.ts";
import type { RepositoryClient } from "./repositories.ts";

/** GitHub takes this many in one request. More would take several, and a retry would repeat some. */
export const MAX_ANNOTATIONS = 50;

export interface Annotation {
  path: string;
  line: number;
  level: "notice" | "warning" | "failure";
  /** Both are shown as plain text. The title holds at most 255 characters. */
  title: string;
  message: string;
}

export type Conclusion = "success" | "neutral" | "failure" | "cancelled" | "action_required";

export interface CheckRun {
  name: string;
  sha: string;
  /** Tells it from the others of that name on that commit. */
  externalId: string;
  detailsUrl: string;
  state: "queued" | "in_progress" | Conclusion;
  title: string;
  /** Markdown, of at most 65,535 bytes. */
  summary: string;
  /** The newest of a name hides the others, so one that is out of date must not be created. */
  create: boolean;
  annotations?: Annotation[];
  action?: { identifier: string; label: string; description: string };
}

/** Creates or updates a check run. It looks first, so that doing it twice changes nothing. */
export async function putCheckRun(client: RepositoryClient, check: CheckRun): Promise<void> {
  const { octokit, at, appId } = client;
  const { name, sha, externalId, state, title, summary } = check;
  const onCommit = await octokit.paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", {
    ...at,
    ref: sha,
    check_name: name,
    app_id: appId,
    filter: "all",
    per_page: PER_PAGE,
  });
  const existing = onCommit.find((each) => each.external_id === externalId);
  if (!existing && !check.create) return;

  // An update adds its annotations to those already there.
  const annotations = existing?.output.annotations_count ? [] : (check.annotations ?? []);
  const fields = {
    ...at,
    details_url: check.detailsUrl,
    ...(state === "queued" || state === "in_progress"
      ? { status: state }
      : { status: "completed" as const, conclusion: state }),
    output: { title, summary, annotations: annotations.slice(0, MAX_ANNOTATIONS).map(toGitHub) },
    actions: check.action ? [check.action] : [],
  };
  if (existing) {
    await octokit.request("PATCH /repos/{owner}/{repo}/check-runs/{check_run_id}", {
      ...fields,
      check_run_id: existing.id,
    });
  } else {
    await octokit.request("POST /repos/{owner}/{repo}/check-runs", {
      ...fields,
      name,
      head_sha: sha,
      external_id: externalId,
    });
  }
}

function toGitHub({ path, line, level, title, message }: Annotation) {
  return { path, start_line: line, end_line: line, annotation_level: level, title, message };
}
