import { getSample, getSampleFile } from "@proctor/platform";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { scoreSentence } from "../../previews/score-sentence.ts";
import { resultsView } from "../../results/results-view.ts";
import { RunResults } from "../../results/run-results.tsx";
import { PageHeading } from "../../shell/page-heading.tsx";
import { PublicPage, publicMetadata } from "../../shell/public-page.tsx";

export function generateMetadata(): Metadata {
  return publicMetadata("Sample report", scoreSentence(getSample().overview.tally));
}

export default async function SamplePage(props: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const install = (
    <Link href="/about#install" prefetch={false} className="button button-primary">
      Score your own repository
    </Link>
  );
  return (
    <PublicPage>
      <PageHeading title="Sample report" actions={install}>
        What Proctor found in its bundled Python example, an invoicing library whose tests all pass.
      </PageHeading>
      <RunResults
        overview={getSample().overview}
        view={resultsView("/sample", await props.searchParams)}
        loadFile={async (path) => getSampleFile(path)}
      />
    </PublicPage>
  );
}
