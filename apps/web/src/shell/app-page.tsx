import { serviceHealth } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { currentUser } from "../access/require-viewer.ts";
import { AutoRefresh } from "../controls/auto-refresh.tsx";
import { Account } from "./account.tsx";
import { DelayNotice, HealthNotices } from "./health-notices.tsx";
import { Logo } from "./logo.tsx";
import { PageFrame } from "./page-frame.tsx";
import { SiteFooter } from "./site-footer.tsx";

interface Props {
  /** The pages between home and this one. */
  trail?: { name: string; href: string }[];
  /** How often to look again, while something on the page is about to change. */
  refreshSeconds: number | null;
  children: ReactNode;
}

/** The frame of every page but a share. It is not a layout, since a layout's notices would go stale. */
export async function AppPage({ trail = [], refreshSeconds, children }: Props): Promise<ReactNode> {
  const [health, user] = await Promise.all([serviceHealth(), currentUser()]);
  const seconds = health.ok ? refreshSeconds : 5;
  const header = (
    <>
      <nav aria-label="Breadcrumb" className="flex min-w-0 items-center gap-2.5">
        <Link href="/" className="shrink-0 rounded">
          <Logo />
        </Link>
        {trail.map(({ name, href }) => (
          <span key={href} className="flex min-w-0 items-center gap-2.5">
            <span aria-hidden className="h-4 rotate-18 border-l border-line-strong" />
            <Link href={href} className="truncate rounded font-medium hover:underline">
              {name}
            </Link>
          </span>
        ))}
      </nav>
      <div className="flex shrink-0 items-center gap-2">
        <Link href="/docs" prefetch={false} className="button button-quiet max-sm:hidden">
          Manual
        </Link>
        <Account user={user} />
      </div>
    </>
  );
  return (
    <PageFrame header={header} footer={<SiteFooter />}>
      {seconds !== null && <AutoRefresh seconds={seconds} />}
      {user?.isLocal ? <HealthNotices health={health} /> : <DelayNotice health={health} />}
      {children}
    </PageFrame>
  );
}
