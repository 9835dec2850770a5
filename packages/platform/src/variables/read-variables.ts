import type { Transaction } from "@proctor/db";
import { seal, unseal } from "../app/sealing.ts";

const purposeOf = (repositoryId: string, name: string): string =>
  `test variable ${repositoryId} ${name}`;

export function sealVariable(repositoryId: string, name: string, value: string): Promise<string> {
  return seal(purposeOf(repositoryId, name), { value });
}

/** In the clear, for a worker alone. */
export async function readVariables(
  tx: Transaction,
  repositoryId: string,
): Promise<Record<string, string>> {
  const rows = await tx.testVariable.findMany({
    where: { repositoryId },
    orderBy: { name: "asc" },
  });
  const opened = rows.map(async ({ name, value: sealed }) => {
    const { value } = (await unseal(purposeOf(repositoryId, name), sealed)) as { value: string };
    return [name, value] as const;
  });
  return Object.fromEntries(await Promise.all(opened));
}
