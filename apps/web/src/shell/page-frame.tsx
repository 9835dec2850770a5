import type { ReactNode } from "react";

interface Props {
  header: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function PageFrame({ header, footer, children }: Props): ReactNode {
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="border-b bg-surface">
        <div className="page-width flex h-12 items-center justify-between gap-4">{header}</div>
      </header>
      <main className="page-width flex flex-1 flex-col gap-4 pt-5 pb-16">{children}</main>
      {footer}
    </div>
  );
}
