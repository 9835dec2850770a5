import { isBillingOn, PLANS } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatLimit, LIMIT_NAMES } from "../usage/usage-text.ts";
import { Section } from "./section.tsx";

const LIMITS = ["privateRepositories", "workerMinutes", "agentRuns", "runsAtOnce"] as const;

export function Prices(): ReactNode {
  const lead = isBillingOn()
    ? "One price for an organization, however many people and public repositories it has."
    : "This server has billing off, so it charges nothing and none of these limits apply. With billing on, an organization pays one price, however many people it has.";
  return (
    <Section id="prices" title="Prices" lead={lead}>
      <ul className="grid grid-cols-1 gap-4 md:grid-cols-3">
        {Object.values(PLANS).map(({ title, dollarsAMonth, limits }) => (
          <li key={title} className="card p-4 sm:p-5">
            <h3 className="font-semibold">{title}</h3>
            <p className="mt-1 text-muted">
              <span className="text-3xl font-semibold tracking-tight text-ink">
                ${dollarsAMonth}
              </span>{" "}
              a month
            </p>
            <dl className="mt-3 text-[0.8125rem]">
              {LIMITS.map((limit) => (
                <div key={limit} className="flex justify-between gap-3 border-t py-2 last:pb-0">
                  <dt className="text-muted">{LIMIT_NAMES[limit]}</dt>
                  <dd className="font-medium tabular-nums">{formatLimit(limits[limit])}</dd>
                </div>
              ))}
            </dl>
          </li>
        ))}
      </ul>
      <p className="text-[0.8125rem] text-muted">
        Minutes and runs are for each month. Models are paid for with your own key, and the CLI is
        never counted.{" "}
        <Link href="/docs/plans#what-counts" prefetch={false} className="link">
          What counts
        </Link>
      </p>
    </Section>
  );
}
