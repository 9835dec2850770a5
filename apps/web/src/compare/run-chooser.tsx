import type { Comparison, Run } from "@proctor/platform";
import { ArrowLeftRight } from "lucide-react";
import Form from "next/form";
import Link from "next/link";
import type { ReactNode } from "react";
import { SubmitButton } from "../controls/submit-button.tsx";
import { ViewLink } from "../controls/view-link.tsx";
import { CommitLine } from "../runs/commit-line.tsx";
import { RunOrigin } from "../runs/run-origin.tsx";
import { RunOutcome } from "../runs/run-outcome.tsx";
import { compareHref, type CompareView } from "./compare-view.ts";

interface Props {
  comparison: Comparison;
  /** Offered while a number is typed. */
  suggestions: Run[];
  view: CompareView;
}

export function RunChooser({ comparison: { base, head }, suggestions, view }: Props): ReactNode {
  return (
    <Form action={view.pathname} scroll={false} prefetch={false} className="card">
      <div className="grid grid-cols-1 max-md:divide-y md:grid-cols-2 md:divide-x">
        <ChosenRun name="base" label="Base run" run={base} asked={view.base} />
        <ChosenRun name="head" label="Head run" run={head} asked={view.head} />
      </div>
      <datalist id="scored-runs">
        {suggestions.map(({ number, branch, commit }) => (
          <option key={number} value={number} label={`${branch}: ${commit?.subject}`} />
        ))}
      </datalist>
      <div className="flex justify-end gap-2 border-t p-2">
        {base && head && (
          <ViewLink
            href={compareHref(head.repositoryId, { base: head.number, head: base.number })}
            className="button button-quiet"
          >
            <ArrowLeftRight /> Swap
          </ViewLink>
        )}
        <SubmitButton className="button-primary">Compare</SubmitButton>
      </div>
    </Form>
  );
}

function ChosenRun(props: {
  name: string;
  label: string;
  run: Run | null;
  asked: number | undefined;
}): ReactNode {
  const { name, label, run, asked } = props;
  const number = run?.number ?? asked;
  return (
    <div className="space-y-2.5 p-4">
      <div className="flex flex-wrap items-center gap-2.5">
        <label htmlFor={name} className="font-semibold">
          {label}
        </label>
        <input
          key={number}
          id={name}
          name={name}
          inputMode="numeric"
          pattern="[0-9]*"
          list="scored-runs"
          autoComplete="off"
          defaultValue={number}
          className="field w-24 tabular-nums"
        />
        {run && <RunOrigin run={run} />}
        {run && (
          <Link href={`/runs/${run.id}`} prefetch={false} className="link ml-auto text-xs">
            Open run {run.number}
          </Link>
        )}
      </div>
      {run?.commit && (
        <p className="flex flex-wrap gap-x-3.5 text-xs text-muted">
          <CommitLine commit={run.commit} />
        </p>
      )}
      {run && <RunOutcome run={run} />}
      {!run && asked !== undefined && <p className="text-trouble">There is no run {asked}.</p>}
    </div>
  );
}
