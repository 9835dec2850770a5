import { createApp } from "@proctor/platform";
import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { orRefusal } from "../../../access/or-refusal.ts";
import { requireOperator } from "../../../access/require-operator.ts";
import { MessagePage } from "../../../shell/message-page.tsx";

export const metadata: Metadata = { title: "Set up the GitHub App" };

const query = z.object({ code: z.string().catch(""), state: z.string().catch("") });

/** GitHub sends the browser here once it has made the App. */
export default async function AppCreatedPage(props: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const operator = await requireOperator();
  const refused = await orRefusal(createApp(operator, query.parse(await props.searchParams)));
  if (!refused) redirect("/setup");
  return (
    <MessagePage title="The App was not stored">
      <p className="text-muted">
        {refused.refusal} If GitHub lists an App that this service does not have, delete it there.
      </p>
      <Link href="/setup" className="button">
        Back to set-up
      </Link>
    </MessagePage>
  );
}
