import type { RunRow } from "@proctor/db";

/**
 * A required check has one name on a pull request and in the merge queue. A branch's has another,
 * so that it cannot stand in for that one on the same commit.
 */
export function checkName({ kind, origin }: RunRow): string {
  if (kind === "check") return "Proctor / check";
  return origin === "branch" ? "Proctor / branch" : "Proctor";
}

/** A check that asks for approval is complete, and GitHub does not reopen one: it gets its own id. */
export function externalIdOf({ id, status }: RunRow): string {
  return status === "held" ? `${id} approval` : id;
}
