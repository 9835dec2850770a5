import type { Sample } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { resultsView } from "../results/results-view.ts";
import { FaultCard } from "../source/fault-card.tsx";
import { splitLines } from "../source/fault-edit.ts";
import { highlight } from "../source/highlight.ts";
import { SourceLine } from "../source/source-line.tsx";

const LINES_AROUND = 2;

export async function FeaturedFault({ file, fault }: Sample["featured"]): Promise<ReactNode> {
  const lines = splitLines(file.source ?? "");
  const { line } = fault.location.start;
  const first = Math.max(1, line - LINES_AROUND);
  const last = Math.min(lines.length, line + LINES_AROUND);
  const tokens = await highlight(lines, { ...file, upTo: last });
  const tests = new Map(file.tests?.map((test) => [test.id, test]));
  const href = `${resultsView("/sample", {}).href({ file: file.path })}#L${line}`;
  return (
    <figure className="min-w-0">
      <div className="card overflow-hidden shadow-sm">
        <p className="border-b px-4 py-2.5 font-mono text-code font-semibold">{file.path}</p>
        <div className="py-2.5">
          {tokens.slice(first - 1, last).map((row, index) => (
            <SourceLine
              key={index}
              number={first + index}
              tokens={row}
              faults={first + index === line ? [fault] : []}
            />
          ))}
        </div>
        <div className="border-t p-1">
          <FaultCard fault={fault} lines={lines} tests={tests} />
        </div>
      </div>
      <figcaption className="mt-2.5 px-1 text-[0.8125rem] text-muted">
        Proctor found this in its bundled example. Coverage counts the line as tested.{" "}
        <Link href={href} prefetch={false} className="link">
          See it in the report
        </Link>
      </figcaption>
    </figure>
  );
}
