import { isBillingOn } from "@proctor/platform";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { currentUser } from "../access/require-viewer.ts";
import { unfurl } from "../previews/unfurl.ts";
import { Logo } from "./logo.tsx";
import { PageFrame } from "./page-frame.tsx";
import { SiteFooter } from "./site-footer.tsx";

/** A server that sells plans wants to be found. A team's own does not. */
export function publicMetadata(title: string, description: string): Metadata {
  const index = isBillingOn();
  return { title, robots: { index, follow: index }, ...unfurl({ title, description, under: "" }) };
}

/** The frame of the pages that hold no organization's data. */
export async function PublicPage({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = await currentUser();
  const about = user ? "/about" : "/";
  const header = (
    <>
      <Link href={about} prefetch={false} className="shrink-0 rounded">
        <Logo />
      </Link>
      <nav aria-label="Site" className="flex items-center gap-1 sm:gap-2">
        <Link href="/sample" prefetch={false} className="button button-quiet max-sm:hidden">
          Sample report
        </Link>
        <Link
          href={`${about}#prices`}
          prefetch={false}
          className="button button-quiet max-sm:hidden"
        >
          Prices
        </Link>
        <Link href="/docs" prefetch={false} className="button button-quiet">
          Manual
        </Link>
        <Link href={user ? "/" : "/sign-in"} prefetch={false} className="button">
          {user ? "Your repositories" : "Sign in"}
        </Link>
      </nav>
    </>
  );
  return (
    <PageFrame header={header} footer={<SiteFooter />}>
      {children}
    </PageFrame>
  );
}
