import { connection } from "./connection.ts";
import { type Consumer, consume } from "./consume.ts";

/** These jobs mostly wait for GitHub. */
const AT_ONCE = 4;

/** Says that work is due in these installations. However often, each has one job in hand and one to follow. */
export async function enqueueInstallations(installationIds: number[]): Promise<void> {
  if (installationIds.length === 0) return;
  await connection().installations.addBulk(
    installationIds.map((installationId) => ({
      name: "installation",
      data: { installationId },
      opts: { deduplication: { id: String(installationId), keepLastIfActive: true } },
    })),
  );
}

export function consumeInstallations(
  handle: (installationId: number) => Promise<void>,
  onError: (error: Error) => void,
): Consumer {
  const take = (job: { installationId: number }): Promise<void> => handle(job.installationId);
  return consume("installations", AT_ONCE, take, onError);
}
