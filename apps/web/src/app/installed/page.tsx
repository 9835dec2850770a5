import { openInstallation } from "@proctor/platform";
import type { Metadata } from "next";
import Link from "next/link";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { orMissing } from "../../access/or-not-found.ts";
import { currentUser, redirectToSignIn } from "../../access/require-viewer.ts";
import { AutoRefresh } from "../../controls/auto-refresh.tsx";
import { Spinner } from "../../controls/spinner.tsx";
import { MessagePage } from "../../shell/message-page.tsx";

export const metadata: Metadata = { title: "Installed" };

const query = z.object({
  installation_id: z.coerce.number().pipe(z.int().positive()).optional().catch(undefined),
  setup_action: z.string().optional().catch(undefined),
});

/** GitHub sends the browser here after the App is installed, or its repositories are changed. */
export default async function InstalledPage(props: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const user = await currentUser();
  if (!user || user.isLocal) return redirectToSignIn();
  const { installation_id: id, setup_action: action } = query.parse(await props.searchParams);
  if (action === "request") {
    return (
      <MessagePage title="An owner has to approve it">
        <p className="text-muted">
          GitHub has asked the organization’s owners. Scoring starts once one of them agrees.
        </p>
        <Link href="/" className="button">
          Go to your repositories
        </Link>
      </MessagePage>
    );
  }

  const landing = await orMissing(openInstallation(user, id ?? notFound()));
  if (landing !== "not-yet") {
    redirect(
      "runId" in landing ? `/runs/${landing.runId}` : `/organizations/${landing.organizationId}`,
    );
  }
  return (
    <MessagePage title="Reading your repositories">
      <AutoRefresh seconds={1.5} />
      <p role="status" className="flex items-center gap-2 text-muted">
        <Spinner /> The first run starts in a moment.
      </p>
    </MessagePage>
  );
}
