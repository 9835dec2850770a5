import type { Account } from "./account.ts";
import { callService } from "./call-service.ts";

export interface TokenDescription {
  name: string;
  owner: string;
  organization: { id: string; name: string };
  repositoryId: string | null;
  scopes: string[];
  expiresAt: string | null;
}

export function describeToken(account: Account, signal: AbortSignal): Promise<TokenDescription> {
  return callService(account, "/token", { signal });
}
