import type { ReactNode } from "react";

/** `children` say what to do next. */
export function EmptyState({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="card border-dashed px-6 py-16 text-center wrap-anywhere">
      <h2 className="font-semibold">{title}</h2>
      <p className="mx-auto mt-1 max-w-xl text-muted">{children}</p>
    </div>
  );
}
