import type { FaultView } from "@proctor/platform";
import type { ReactNode } from "react";
import type { Token } from "./highlight.ts";

interface Props {
  number: number;
  tokens: Token[];
  faults: FaultView[];
}

export function SourceLine({ number, tokens, faults }: Props): ReactNode {
  const worst = faults.find(({ verdict }) => verdict === "missed") ?? faults[0];
  return (
    <div id={`L${number}`} data-line={number} data-verdict={worst?.verdict} className="source-line">
      <code>
        {tokens.map(({ text, className }, index) =>
          className ? (
            <span key={index} className={className}>
              {text}
            </span>
          ) : (
            text
          ),
        )}
      </code>
    </div>
  );
}
