import type { SetUp } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "../controls/panel.tsx";
import { countOf } from "../wording/quantities.ts";

export function DetectedPanel({ detected }: Pick<SetUp, "detected">): ReactNode {
  if (!detected) {
    return (
      <Panel title="Detected">
        <p className="border-t p-4 text-muted">
          The next run will list its projects and commands here.
        </p>
      </Panel>
    );
  }
  const { run, projects, installs } = detected;
  const source = (
    <Link href={`/runs/${run.id}`} prefetch={false} className="link">
      {run.origin === "trial" ? "Under the draft, in" : "In"} run {run.number}
    </Link>
  );
  return (
    <Panel title="Detected" aside={source}>
      <ul aria-label="Detected projects" className="divide-y border-t">
        {projects.length === 0 && (
          <li className="p-4 text-muted">
            No project with pytest, Vitest, Jest or Playwright. For another runner, set{" "}
            <code className="inline-code">test:</code> in the draft.
          </li>
        )}
        {projects.map(({ directory, runner, command, sourceFiles, hasUnusedPlaywright }) => (
          <Entry
            key={`${directory} ${runner}`}
            directory={directory}
            note={`${runner}, ${countOf(sourceFiles, "source file")}`}
            commands={[command]}
          >
            {hasUnusedPlaywright && (
              <p className="mt-1 text-xs text-muted">
                Its Playwright tests are not used.{" "}
                <code className="inline-code">playwright: true</code> gives them the faults that{" "}
                {runner} misses.
              </p>
            )}
          </Entry>
        ))}
      </ul>
      <h3 className="border-t px-4 py-2 font-semibold">Installs</h3>
      <ul aria-label="Detected installs" className="divide-y border-t">
        {installs.length === 0 && <li className="p-4 text-muted">Nothing to install.</li>}
        {installs.map(({ directory, installer, commands }) => (
          <Entry
            key={`${directory} ${installer}`}
            directory={directory}
            note={installer}
            commands={commands}
          />
        ))}
      </ul>
    </Panel>
  );
}

function Entry(props: {
  directory: string;
  note: string;
  commands: string[];
  children?: ReactNode;
}): ReactNode {
  const { directory, note, commands, children } = props;
  return (
    <li className="px-4 py-2.5 wrap-anywhere">
      <span className="font-mono text-code font-medium">
        {directory === "." ? "(root)" : directory}
      </span>
      <span className="ml-2 text-xs text-muted">{note}</span>
      <pre className="mt-1 rounded-lg bg-sunken px-2.5 py-1.5 text-xs whitespace-pre-wrap">
        {commands.join("\n")}
      </pre>
      {children}
    </li>
  );
}
