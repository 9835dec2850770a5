"use client";

import Link, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** A link to another view of the same page. It keeps the scroll position, and pulses while it loads. */
export function ViewLink({
  children,
  className,
  ...props
}: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      scroll={false}
      {...props}
      className={`has-data-pending:animate-pulse ${className ?? ""}`}
    >
      {children}
      <PendingMark />
    </Link>
  );
}

function PendingMark(): ReactNode {
  return useLinkStatus().pending && <span hidden data-pending />;
}
