import type { ReactNode } from "react";

export function PageFrame({
  header,
  children,
}: Record<"header" | "children", ReactNode>): ReactNode {
  return (
    <>
      <header className="border-b bg-surface">
        <div className="page-width flex h-12 items-center justify-between gap-4">{header}</div>
      </header>
      <main className="page-width flex flex-col gap-4 pt-5 pb-16">{children}</main>
    </>
  );
}
