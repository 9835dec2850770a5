import Link from "next/link";
import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";

/** A whole page that says one thing. */
export function MessagePage({
  title,
  isDeadEnd = false,
  children,
}: {
  title: string;
  /** For the holder of a share link, which leads nowhere else. */
  isDeadEnd?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-lg flex-col justify-center gap-5 px-4 pb-24">
      {isDeadEnd ? (
        <Logo />
      ) : (
        <Link href="/" prefetch={false} className="w-fit rounded">
          <Logo />
        </Link>
      )}
      <div className="card space-y-3 p-6 leading-relaxed">
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
