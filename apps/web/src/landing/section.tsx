import type { ReactNode } from "react";

interface Props {
  id: string;
  title: string;
  lead: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, lead, children }: Props): ReactNode {
  return (
    <section id={id} aria-label={title} className="flex scroll-mt-6 flex-col gap-4">
      <div>
        <h2 className="text-2xl font-semibold tracking-tight">{title}</h2>
        <p className="mt-1.5 text-[0.9375rem] leading-relaxed text-muted">{lead}</p>
      </div>
      {children}
    </section>
  );
}
