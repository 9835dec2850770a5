import Link from "next/link";
import type { ReactNode } from "react";
import { Section } from "./section.tsx";

const TOOLS = [
  {
    tool: "Coverage says that a line ran.",
    proctor:
      "Proctor says whether a test would fail if that line were wrong, on each pull request, with trends and a badge.",
  },
  {
    tool: "A mutation tester lists what survived.",
    proctor:
      "Proctor ranks what to fix first, remembers what you dismissed, and opens a pull request of tests from your answers.",
  },
  {
    tool: "A linter reads a test as it is now.",
    proctor:
      "Proctor sets it against what it was, and sees the assertion that went missing or the input that got easier.",
  },
];

export function Comparison(): ReactNode {
  const lead = (
    <>
      The manual has{" "}
      <Link href="/docs/performance" prefetch={false} className="link">
        its speed beside StrykerJS and mutmut
      </Link>
      , and{" "}
      <Link href="/docs#limits" prefetch={false} className="link">
        what it cannot do
      </Link>
      .
    </>
  );
  return (
    <Section id="comparison" title="Beside the tools that you have" lead={lead}>
      <dl className="grid grid-cols-1 gap-x-8 gap-y-5 md:grid-cols-3">
        {TOOLS.map(({ tool, proctor }) => (
          <div key={tool} className="border-t border-line-strong pt-3">
            <dt className="font-semibold">{tool}</dt>
            <dd className="mt-1 leading-relaxed text-muted">{proctor}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
