import { appCreationForm, describeApp } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { z } from "zod";
import { requireOperator } from "../../access/require-operator.ts";
import { AppChoices } from "../../setup/app-choices.tsx";
import { AppCreated } from "../../setup/app-created.tsx";
import { ManifestForm } from "../../setup/manifest-form.tsx";

export const metadata: Metadata = { title: "Set up the GitHub App" };

const query = z.object({
  step: z.literal("review").optional().catch(undefined),
  organization: z.string().trim().catch(""),
  anyone: z.string().optional().catch(undefined),
});
const ACCOUNT_NAME = /^[\w-]{0,100}$/;

export default async function SetUpPage(props: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const operator = await requireOperator();
  const app = await describeApp();
  if (app) return <AppCreated app={app} />;

  const { step, organization, anyone } = query.parse(await props.searchParams);
  const choices = { organization, isPublic: anyone !== undefined };
  const isName = ACCOUNT_NAME.test(organization);
  if (!step || !isName) return <AppChoices {...choices} refused={!isName} />;
  return <ManifestForm form={await appCreationForm(operator, choices)} />;
}
