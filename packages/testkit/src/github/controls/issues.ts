import { orNotFound } from "../http/refusal.ts";
import { defaultActor } from "../state/accounts.ts";
import { addIssue } from "../state/issues.ts";
import type { IssueRecord, RepositoryRecord } from "../state/records.ts";
import type { Stage } from "./stage.ts";

type Issue = Pick<IssueRecord, "number" | "title" | "body" | "labels" | "state" | "stateReason"> & {
  comments: string[];
};

export interface IssueControls {
  addIssue(number: number, body: string | null): void;
  issues(): Issue[];
  /** As a person does. */
  closeIssue(number: number, reason: "completed" | "not_planned"): void;
  setHasIssues(hasIssues: boolean): void;
}

export function controlIssues({ world }: Stage, record: RepositoryRecord): IssueControls {
  return {
    addIssue(number, body) {
      const author = defaultActor(world, record.owner);
      addIssue(world, record, {
        number,
        body,
        title: `Issue ${number}`,
        labels: [],
        author,
      });
    },
    issues: () =>
      record.issues.map(({ number, title, body, labels, state, stateReason, comments }) => ({
        number,
        title,
        body,
        labels,
        state,
        stateReason,
        comments: comments.map((each) => each.body),
      })),
    closeIssue(number, stateReason) {
      Object.assign(orNotFound(record.issues.find((each) => each.number === number)), {
        state: "closed",
        stateReason,
      });
    },
    setHasIssues(hasIssues) {
      record.hasIssues = hasIssues;
    },
  };
}
