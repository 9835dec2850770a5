import type { AppDescription } from "@proctor/platform";
import Link from "next/link";
import type { ReactNode } from "react";
import { hasLocalSignIn } from "../access/session.ts";
import { Section } from "./section.tsx";

const CARD = "card flex flex-col items-start gap-3 p-4 leading-relaxed sm:p-5";
const COMMANDS = ["alias proctor=path/to/proctor/bin/proctor", "proctor score", "proctor check"];

export function Install({ app }: { app: AppDescription | null }): ReactNode {
  return (
    <Section id="install" title="Install" lead="The App and the CLI run the same engines.">
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
        <div className={CARD}>
          <h3 className="text-base font-semibold">On GitHub</h3>
          <p className="text-muted">
            Install the App and choose repositories. Each gets a score, and a check on every pull
            request, with no file to add. Your tests run in a sandbox with no network.
          </p>
          {app ? (
            <a href={app.installUrl} className="button button-primary button-large mt-auto">
              Install on GitHub
            </a>
          ) : (
            <NoApp />
          )}
        </div>
        <div className={CARD}>
          <h3 className="text-base font-semibold">On your machine</h3>
          <p className="text-muted">
            The CLI needs no account and no server. With a checkout of Proctor, run it where you run
            your tests, or{" "}
            <Link href="/docs/ci" prefetch={false} className="link">
              in your own CI
            </Link>
            .
          </p>
          <pre className="w-full rounded-lg bg-sunken px-3 py-2 text-code wrap-anywhere whitespace-pre-wrap">
            {COMMANDS.join("\n")}
          </pre>
        </div>
      </div>
    </Section>
  );
}

function NoApp(): ReactNode {
  return (
    <>
      <p>
        This server has no GitHub App yet. If you run it,{" "}
        {hasLocalSignIn() ? (
          <>
            open the sign-in link that{" "}
            <code className="inline-code whitespace-nowrap">npm start</code> printed. You can then
            create one, or score any repository by its URL or path.
          </>
        ) : (
          "create one with your set-up secret."
        )}
      </p>
      <Link href="/setup" prefetch={false} className="button button-primary button-large mt-auto">
        Create the GitHub App
      </Link>
    </>
  );
}
