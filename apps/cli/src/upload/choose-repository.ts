import { badUsage } from "@proctor/core";
import type { Account } from "../login/account.ts";
import { callService } from "../login/call-service.ts";
import type { Checkout } from "./read-checkout.ts";

interface Repository {
  id: string;
  name: string;
}

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Only ever by name: a guess could put one project's source on another's public page. */
export async function chooseRepository(
  account: Account,
  asked: string | undefined,
  { names }: Checkout,
  signal: AbortSignal,
): Promise<Repository> {
  if (asked && ID.test(asked)) return { id: asked, name: asked };
  const wanted = asked ? [asked] : names;
  const advice = "name it to `proctor upload` with --repository.";
  for (const name of wanted) {
    const path = `/repositories?name=${encodeURIComponent(name)}`;
    const { items } = await callService<{ items: Repository[] }>(account, path, {
      signal,
      retries: true,
    });
    const [only, other] = items;
    if (other)
      throw badUsage(
        `Several repositories are named ${name}.`,
        `Take its id from its page's address, and ${advice}`,
      );
    if (only) return only;
  }
  throw badUsage(
    `The token reaches no repository named ${wanted.join(" or ")}.`,
    `Add it at ${account.url}, or ${advice}`,
  );
}
