import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Notice({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div
      role="status"
      className="flex gap-2.5 rounded-xl border border-trouble-line bg-trouble-soft px-4 py-3"
    >
      <TriangleAlert className="mt-0.5 text-trouble" />
      <p className="min-w-0 wrap-anywhere">
        <strong className="font-semibold">{title}</strong> {children}
      </p>
    </div>
  );
}
