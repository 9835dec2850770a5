import { badUsage } from "@proctor/core";
import { requireAccount } from "../login/account.ts";
import { callService } from "../login/call-service.ts";
import { describeToken } from "../login/describe-token.ts";
import type { CommandContext } from "../run-command.ts";
import { plain } from "../terminal-text.ts";
import { chooseRepository } from "./choose-repository.ts";
import { readCheckout } from "./read-checkout.ts";

export interface UploadFlags {
  repository?: string;
  branch?: string;
  module?: string;
  link?: boolean;
}

interface Uploaded {
  run: { id: string; number: number; branch: string; url: string };
  isNew: boolean;
}

/** Settles the token, the repository and the commit, and returns what sends a report. */
export async function prepareUpload(
  flags: UploadFlags,
  { root, signal, print }: Pick<CommandContext, "root" | "signal" | "print">,
): Promise<(report: object) => Promise<void>> {
  const account = requireAccount();
  const token = await describeToken(account, signal);
  const missing = ["upload", ...(flags.link ? ["share"] : [])].find(
    (scope) => !token.scopes.includes(scope),
  );
  if (missing)
    throw badUsage(
      `The token lacks the scope "${missing}".`,
      `Make one that has it at ${account.url}/tokens.`,
    );
  const checkout = await readCheckout(root);
  const repository = await chooseRepository(account, flags.repository, checkout, signal);
  const { branch = checkout.branch, module = checkout.folder } = flags;
  if (!branch)
    throw badUsage(
      "This folder is on no git branch.",
      "Check one out, or give `proctor upload` a --branch.",
    );

  return async (report) => {
    const body = { branch, module: module || undefined, commit: checkout.commit, report };
    const post = { method: "POST", signal } as const;
    const path = `/repositories/${repository.id}/uploads`;
    const { run, isNew } = await callService<Uploaded>(account, path, {
      ...post,
      body,
      retries: true,
    });
    print({ type: "uploaded", run, isNew }, () =>
      plain(
        `${isNew ? "Uploaded" : "Already uploaded"} as run ${run.number} of ${repository.name}: ${run.url}`,
      ),
    );
    if (!flags.link) return;
    const share = await callService<{ url: string }>(account, `/runs/${run.id}/shares`, post);
    print({ type: "shared", share }, () =>
      plain(`Anyone with this link sees it, with its source, for 30 days: ${share.url}`),
    );
  };
}
