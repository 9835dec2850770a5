import { serviceHealth } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { signOutAction } from "../access/sign-out-action.ts";
import { AutoRefresh } from "../controls/auto-refresh.tsx";
import { SubmitButton } from "../controls/submit-button.tsx";
import { HealthNotices } from "./health-notices.tsx";
import { Logo } from "./logo.tsx";
import { PageFrame } from "./page-frame.tsx";

interface Props {
  /** The pages between home and this one. */
  trail?: { name: string; href: string }[];
  /** Something on the page is about to change. */
  live: boolean;
  children: ReactNode;
}

/** The frame of every signed-in page. It is not a layout, since a layout's notices would go stale. */
export async function AppPage({ trail = [], live, children }: Props): Promise<ReactNode> {
  const health = await serviceHealth();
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
      <form action={signOutAction}>
        <SubmitButton className="button-quiet -mr-2">Sign out</SubmitButton>
      </form>
    </>
  );
  return (
    <PageFrame header={header}>
      {(live || !health.ok) && <AutoRefresh seconds={health.ok ? 1 : 5} />}
      <HealthNotices health={health} />
      {children}
    </PageFrame>
  );
}
