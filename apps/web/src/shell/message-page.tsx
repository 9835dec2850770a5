import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";

/** A whole page that says one thing. */
export function MessagePage({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-lg flex-col justify-center gap-5 px-4 pb-24">
      <Logo />
      <div className="card space-y-3 p-6 leading-relaxed">
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
