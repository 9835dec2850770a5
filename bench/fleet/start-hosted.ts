import { randomUUID } from "node:crypto";
import { type GitHub, startGitHub } from "@proctor/testkit";
import { SetUpError } from "../../bin/bootstrap/messages.mjs";
import type { Supervisor } from "../../bin/launcher/processes/supervisor.ts";
import { prepareDocker } from "../../bin/launcher/set-up/test-images.ts";
import { startService, startStores } from "../measure/start-service.ts";

export interface Hosted {
  github: GitHub;
  webhook: { url: string; secret: string };
  sql: <Row>(text: string, values?: unknown[]) => Promise<Row[]>;
}

/** The web app and one worker with containers, on a Postgres that syncs to disk, and a stand-in for GitHub. */
export async function startHosted(supervisor: Supervisor): Promise<Hosted> {
  const { dataDir } = await startStores(supervisor, { durable: true });
  const docker = await prepareDocker(supervisor);
  if (!docker.TEST_DOCKER_HOST) throw new SetUpError("This benchmark needs root on Linux.");
  const github = await startGitHub();
  supervisor.onClose(() => github.close());
  Object.assign(process.env, {
    PROCTOR_SANDBOX: "docker",
    PROCTOR_SANDBOX_IMAGE: docker.TEST_SANDBOX_IMAGE,
    DOCKER_HOST: docker.TEST_DOCKER_HOST,
    PROCTOR_GITHUB_URL: github.url,
    PROCTOR_GITHUB_ANONYMOUS: "1",
    PROCTOR_ENCRYPTION_KEY: randomUUID(),
  });
  const url = `${(await startService(supervisor, dataDir)).url}/api/github/webhook`;

  // These need the database client, which the build has only now generated.
  const { runSql } = await import("@proctor/db/testing");
  const { appCredentials } = await import("@proctor/github");
  const { closeConnections } = await import("@proctor/platform");
  const { storeApp } = await import("../../packages/platform/src/app/stored-app.ts");
  const app = appCredentials.parse(github.createApp({ webhookUrl: url }));
  await storeApp(app);
  await closeConnections();

  const sql = <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    runSql(process.env.DATABASE_URL ?? "", text, values) as Promise<Row[]>;
  await supervisor.waitUntil(
    "the first example's run",
    async () => (await sql("SELECT 1 FROM runs WHERE finished_at IS NULL")).length === 0,
  );
  return { github, webhook: { url, secret: app.webhook_secret }, sql };
}
