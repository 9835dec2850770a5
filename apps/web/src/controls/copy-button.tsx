"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

interface Props {
  text: string;
  className: string;
  children: ReactNode;
}

export function CopyButton({ text, className, children }: Props): ReactNode {
  const [outcome, setOutcome] = useState<"Copied" | "The browser refused to copy">();

  useEffect(() => {
    if (outcome !== "Copied") return undefined;
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser refused to copy");
    }
  }

  return (
    <button type="button" className={className} onClick={() => void copy()}>
      {children}
      {outcome === "Copied" ? <Check className="size-3.5" /> : <Copy className="size-3.5" />}
      <span aria-live="polite" className={outcome?.startsWith("The") ? "" : "sr-only"}>
        {outcome}
      </span>
    </button>
  );
}
