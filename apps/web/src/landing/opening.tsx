import type { AppDescription, Sample } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { FeaturedFault } from "./featured-fault.tsx";

interface Props {
  app: AppDescription | null;
  featured: Sample["featured"];
}

export function Opening({ app, featured }: Props): ReactNode {
  return (
    <div className="grid grid-cols-1 items-center gap-x-12 gap-y-8 lg:grid-cols-[5fr_6fr]">
      <div>
        <h1 className="text-4xl leading-[1.1] font-semibold tracking-tighter text-balance sm:text-5xl">
          Do your green tests mean anything?
        </h1>
        <p className="mt-5 text-base leading-relaxed text-muted">
          When an agent writes both the code and its tests, they agree whether or not the code is
          right. And when a test fails, the quickest way back to green is to weaken it.
        </p>
        <p className="mt-3 text-base leading-relaxed">
          Proctor plants faults in your code, names those that no test notices, and stops pull
          requests that weaken your tests.
        </p>
        <div className="mt-6 flex flex-wrap gap-2.5">
          <a href={app?.installUrl ?? "#install"} className="button button-primary button-large">
            {app ? "Install on GitHub" : "Install"}
          </a>
          <Link href="/sample" prefetch={false} className="button button-large">
            Browse a sample report
          </Link>
        </div>
        <p className="mt-4 text-[0.8125rem] text-muted">
          For pytest, Vitest and Jest. A score needs no configuration and no model.
        </p>
      </div>
      <FeaturedFault {...featured} />
    </div>
  );
}
