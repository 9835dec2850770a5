import type { Run } from "@proctor/platform";
import { Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "../controls/action-form.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { approveRunAction } from "./actions.ts";
import { runsView } from "./runs-view.ts";

export function RunHeld(props: {
  run: Run;
  commitSha: string | null;
  mayApprove: boolean;
}): ReactNode {
  const { run, commitSha, mayApprove } = props;
  return (
    <section aria-labelledby="held" className="card space-y-3 p-5 md:p-8">
      <h2 id="held" className="text-lg font-semibold tracking-tight">
        Waiting for approval
      </h2>
      <p className="max-w-2xl text-muted">
        Commit <code className="inline-code text-ink">{commitSha?.slice(0, 7)}</code> comes from a
        fork, and {run.kind === "check" ? "checking" : "scoring"} it runs its install scripts and
        tests.{" "}
        {mayApprove
          ? "Read the change before you approve. A newer commit needs approval again."
          : "Ask someone with write access to the repository to approve it."}
      </p>
      {mayApprove && (
        <ActionForm action={approveRunAction} fields={{ runId: run.id }} className="space-y-2">
          <SubmitButton icon={<Play />} className="button-primary">
            Approve and run
          </SubmitButton>
        </ActionForm>
      )}
    </section>
  );
}

export function RunCancelled({ run }: { run: Run }): ReactNode {
  const { repositoryId, pullRequest, branch, cancellation } = run;
  const others = pullRequest ? { search: `#${pullRequest.number}` } : { branch };
  return (
    <EmptyState title="This run was cancelled">
      {cancellation}{" "}
      <Link
        href={runsView(repositoryId, { ...others, kind: run.kind }).href({})}
        prefetch={false}
        className="link"
      >
        See the runs of this {pullRequest ? "pull request" : "branch"}
      </Link>
    </EmptyState>
  );
}
