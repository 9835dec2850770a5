import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Change } from "@proctor/core";
import { organizationOf, withTenant, type RunRow } from "@proctor/db";
import { appCredentials } from "@proctor/github";
import { startGitHub, type GitHub, type Repository } from "@proctor/testkit";
import { found } from "../access/errors.ts";
import type { Viewer } from "../access/viewer.ts";
import { storeApp } from "../app/stored-app.ts";
import { serveInstallation } from "../installations/serve-installation.ts";
import { signInWithGitHub } from "../people/sign-in.ts";
import type { Attempt } from "../steps/attempt.ts";
import { dispatchSteps } from "../steps/dispatch-steps.ts";
import { finishStep, type StepOutcome } from "../steps/finish-step.ts";
import { recordCommit } from "../steps/record-commit.ts";
import { receiveWebhook } from "../webhooks/receive-webhook.ts";
import { claimRun } from "./seed.ts";
import { startTestServices, type TestServices } from "./test-services.ts";

const FILES = { "shop.py": "a + b\n" };

/** Proctor's platform joined to a stand-in for GitHub, with the test playing the worker. */
export class GitHubScene {
  readonly github: GitHub;
  readonly services: TestServices;
  /** What `settle` was told had gone wrong. */
  readonly errors: unknown[] = [];
  readonly #close: () => void;
  readonly #accounts = new Map<string, number>();

  private constructor(github: GitHub, services: TestServices, close: () => void) {
    this.github = github;
    this.services = services;
    this.#close = close;
  }

  static async start(options?: { maxPageSize: number }): Promise<GitHubScene> {
    const [services, github] = await Promise.all([startTestServices(), startGitHub(options)]);
    process.env.PROCTOR_GITHUB_URL = github.url;
    process.env.PROCTOR_GITHUB_ANONYMOUS = "1";
    process.env.PROCTOR_URL = "https://proctor.example";
    process.env.PROCTOR_ENCRYPTION_KEY = randomUUID();
    const server = createServer((request, response) => {
      const header = (name: string): string | null => request.headers[name]?.toString() ?? null;
      void text(request).then(async (body) => {
        const receipt = await receiveWebhook({
          id: header("x-github-delivery"),
          event: header("x-github-event"),
          signature: header("x-hub-signature-256"),
          body,
        });
        response.writeHead(receipt === "stored" || receipt === "ignored" ? 200 : 400).end();
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const webhookUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await storeApp(appCredentials.parse(github.createApp({ webhookUrl })));
    return new GitHubScene(github, services, () => server.close());
  }

  async stop(): Promise<void> {
    this.#close();
    await Promise.all([this.github.close(), this.services.stop()]);
  }

  /** A new organization with an owner and one private repository, on which the App is not yet. */
  async team() {
    const org = `org-${randomUUID().slice(0, 8)}`;
    const owner = this.user();
    this.github.addOrganization(org, { owners: [owner] });
    return { org, owner, repository: await this.repository(org, "shop") };
  }

  async installedTeam() {
    const team = await this.team();
    const installation = await this.github.install(team.org, [team.repository]);
    await this.settle();
    return { ...team, installation };
  }

  repository(owner: string, name: string): Promise<Repository> {
    return this.github.addRepository({ owner, name, private: true, files: FILES });
  }

  user(): string {
    const login = `user-${randomUUID().slice(0, 8)}`;
    this.#accounts.set(login, this.github.addUser(login).id);
    return login;
  }

  async signIn(login: string): Promise<Viewer & { userId: string }> {
    const { access_token: accessToken, refresh_token: refreshToken } =
      this.github.userTokens(login);
    const profile = { id: found(this.#accounts.get(login)), login };
    return { userId: await signInWithGitHub(profile, { accessToken, refreshToken }) };
  }

  /** Does all that is due. What fails is put off, and stays so. */
  async settle(): Promise<void> {
    const due = await this.services.sql(`
      SELECT installation_id AS id FROM webhook_deliveries WHERE due_at <= now()
      UNION SELECT installation_id FROM organizations o WHERE installation_id IS NOT NULL AND
        (reconcile_at <= now() OR id IN (SELECT organization_id FROM checks WHERE due_at <= now()
          UNION SELECT organization_id FROM proposals WHERE due_at <= now()
          UNION SELECT organization_id FROM room_issues WHERE due_at <= now()))`);
    const worker = {
      signal: new AbortController().signal,
      onError: (error: unknown) => this.errors.push(error),
    };
    for (const { id } of due) await serveInstallation(Number(id), worker);
  }

  /** Lets every wait for a retry or a rate limit run out. */
  async waitOut(): Promise<void> {
    await this.services.sql(`
      UPDATE webhook_deliveries SET due_at = 'epoch' WHERE due_at IS NOT NULL;
      UPDATE checks SET due_at = 'epoch' WHERE due_at < now() + interval '1 day';
      UPDATE proposals SET due_at = 'epoch' WHERE due_at IS NOT NULL;
      UPDATE room_issues SET due_at = 'epoch' WHERE due_at IS NOT NULL;
      UPDATE organizations SET paused_until = NULL`);
    await this.settle();
  }

  async reconcile(org: string): Promise<void> {
    await this.services.sql("UPDATE organizations SET reconcile_at = 'epoch' WHERE name = $1", [
      org,
    ]);
    await this.settle();
    await this.waitOut();
  }

  /** Proctor's id of a repository, under its latest owner. */
  async idOf({ id }: Repository): Promise<string> {
    const sql = "SELECT id FROM repositories WHERE github_id = $1 ORDER BY created_at DESC";
    return String(found((await this.services.sql(sql, [id]))[0]).id);
  }

  /** Oldest first. */
  async runs(repository: Repository, kind: RunRow["kind"] = "score"): Promise<RunRow[]> {
    const repositoryId = await this.idOf(repository);
    return withTenant(await organizationOf("repository", repositoryId), (tx) =>
      tx.run.findMany({ where: { repositoryId, kind }, orderBy: { number: "asc" } }),
    );
  }

  /** Takes the repository's newest run as far as its checkout. */
  async begin(repository: Repository, change?: Change, kind?: RunRow["kind"]): Promise<Attempt> {
    const runs = await this.runs(repository, kind);
    const { id, organizationId, commitSha, branch } = found(runs.at(-1));
    await this.services.sql("UPDATE organizations SET runs_at_once = 100");
    await dispatchSteps(organizationId);
    const { attempt } = found(await claimRun({ organizationId, userId: "" }, id));
    const commit = { sha: found(commitSha), branch: found(branch), subject: "Change", depth: 1 };
    await recordCommit(attempt, { ...commit, committedAt: new Date(), ...(change && { change }) });
    return attempt;
  }

  async finish(repository: Repository, outcome: StepOutcome, change?: Change): Promise<void> {
    await this.settle();
    const kind = "check" in outcome ? "check" : "score";
    await finishStep(await this.begin(repository, change, kind), outcome);
    await this.settle();
  }
}
