import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  /** A line of particulars under the title. */
  children: ReactNode;
  actions?: ReactNode;
}

export function PageHeading({ title, children, actions }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 grow sm:basis-80">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        <div className="mt-1 flex flex-wrap items-center gap-x-3.5 gap-y-1 text-[0.8125rem] text-muted">
          {children}
        </div>
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
