import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AccountControls, controlAccounts } from "./controls/accounts.ts";
import { type AppControls, controlApps } from "./controls/apps.ts";
import { addRepository, type Repository, type RepositoryOptions } from "./controls/repository.ts";
import type { Fault, LoggedRequest } from "./http/faults.ts";
import { listen } from "./http/listen.ts";
import { ROUTES } from "./routes.ts";
import { API_PATH, createWorld } from "./state/world.ts";
import { createOutbox, type Webhooks } from "./webhooks/outbox.ts";

export interface GitHub extends AccountControls, AppControls, AsyncDisposable {
  readonly url: string;
  readonly apiUrl: string;
  readonly webhooks: Webhooks;
  /** Requests to the API and for OAuth tokens, in the order that they were answered. */
  readonly requests: readonly LoggedRequest[];
  addRepository(options: RepositoryOptions): Promise<Repository>;
  /** Returns a function that calls off whatever is left of the fault. */
  failNext(fault: Fault): () => void;
  close(): Promise<void>;
}

/** A GitHub on one loopback port, laid out like Enterprise Server, over real git repositories. */
export async function startGitHub({ maxPageSize = 100 } = {}): Promise<GitHub> {
  const world = createWorld(await mkdtemp(join(tmpdir(), "proctor-github-")), maxPageSize);
  const { send, webhooks } = createOutbox();
  const server = await listen(world, send, ROUTES);
  const stage = { world, send };

  async function close(): Promise<void> {
    try {
      await server.close();
    } finally {
      await rm(world.folder, { recursive: true, force: true });
    }
  }

  return {
    ...controlAccounts(stage),
    ...controlApps(stage),
    url: world.url,
    apiUrl: world.url + API_PATH,
    webhooks,
    requests: server.requests,
    addRepository: (options) => addRepository(stage, options),
    failNext: server.failNext,
    close,
    [Symbol.asyncDispose]: close,
  };
}
