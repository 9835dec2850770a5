import { describeApp, getSample } from "@proctor/platform";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PublicPage, publicMetadata } from "../shell/public-page.tsx";
import { Comparison } from "./comparison.tsx";
import { FourQuestions } from "./four-questions.tsx";
import { Install } from "./install.tsx";
import { Opening } from "./opening.tsx";
import { Prices } from "./prices.tsx";
import { SampleReport } from "./sample-report.tsx";

const TITLE = "Proctor: do your green tests mean anything?";
const DESCRIPTION =
  "Proctor plants faults in your code, names those that no test notices, and stops changes that weaken your tests.";

export function landingMetadata(): Metadata {
  return { ...publicMetadata(TITLE, DESCRIPTION), title: { absolute: TITLE } };
}

export async function Landing(): Promise<ReactNode> {
  const app = await describeApp();
  const { overview, featured } = getSample();
  return (
    <PublicPage>
      <div className="flex flex-col gap-14 pt-4 sm:gap-20 sm:pt-12">
        <Opening app={app} featured={featured} />
        <FourQuestions />
        <SampleReport overview={overview} />
        <Comparison />
        <Prices />
        <Install app={app} />
      </div>
    </PublicPage>
  );
}
