import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function RefusalMessage({ id, text }: { id?: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p id={id} role="alert" className="flex gap-1.5 text-[0.8125rem] wrap-anywhere text-trouble">
      <TriangleAlert className="mt-0.5 size-3.5" />
      {text}
    </p>
  );
}
