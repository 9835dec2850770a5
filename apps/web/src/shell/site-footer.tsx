import Link from "next/link";
import type { ReactNode } from "react";

const LINKS = {
  About: "/about",
  Manual: "/docs",
  Security: "/docs/security",
  "Your data": "/docs/data",
};

export function SiteFooter(): ReactNode {
  return (
    <footer className="border-t">
      <nav aria-label="More" className="page-width flex flex-wrap gap-x-5 py-3 text-xs text-muted">
        {Object.entries(LINKS).map(([name, href]) => (
          <Link key={href} href={href} prefetch={false} className="rounded py-1 hover:text-ink">
            {name}
          </Link>
        ))}
      </nav>
    </footer>
  );
}
