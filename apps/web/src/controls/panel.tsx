import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="card flex min-w-0 flex-col">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 px-4 py-3">
        <h2 id={titleId} className="font-semibold">
          {title}
        </h2>
        {aside && <div className="min-w-0 text-xs text-muted">{aside}</div>}
      </div>
      {children}
    </section>
  );
}
