import type { RepositoryRow, RoomIssueRow } from "@proctor/db";
import type { IssueCase } from "./next-move.ts";

/** `retry`: GitHub refused, and Proctor has stopped asking. */
export type IssueAsk = "file" | "close" | "retry";

export interface IssueView {
  filed: { number: number; url: string; state: NonNullable<RoomIssueRow["state"]> } | null;
  asks: IssueAsk | null;
  /** GitHub is about to be told. */
  isOwed: boolean;
  problem: string | null;
}

export function issueView(
  { url }: RepositoryRow,
  { issue, move, needsApproval }: IssueCase,
): IssueView {
  const { number, state, dueAt, problem = null } = issue ?? {};
  let asks: IssueAsk | null = move && problem && !dueAt ? "retry" : null;
  if (needsApproval) asks = move === "file" ? "file" : "close";
  return {
    filed: number && state ? { number, state, url: `${url}/issues/${number}` } : null,
    asks,
    isOwed: Boolean(dueAt),
    problem: move && problem,
  };
}
