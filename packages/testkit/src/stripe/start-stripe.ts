import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import qs from "qs";
import { Account, InvalidRequest } from "./account.ts";
import { apiRoutes } from "./api-routes.ts";
import { PAGES } from "./pages.ts";

export interface StripeStandIn extends AsyncDisposable {
  account: Account;
  /** The settings that point Proctor here. */
  env: Record<"STRIPE_SECRET_KEY" | "STRIPE_WEBHOOK_SECRET" | "STRIPE_API_URL", string>;
  /** While it is true, the API answers 503. */
  isAway: boolean;
  /** Runs between deciding the route's next answer and sending it. "lose" cuts the connection. */
  beforeAnswer(route: string, act: () => Promise<"lose" | void>): void;
  /** Presses a button on Checkout's or the portal's page. Returns whether that did anything. */
  press(pageUrl: string, choice: string): Promise<boolean>;
}

const OBJECT_ID = /\b[a-z]+_[0-9a-f]{32}\b/;

function failure(status: number, type: string, message: string, code?: string): Response {
  const headers = { "Stripe-Should-Retry": "false" };
  return Response.json({ error: { type, message, code } }, { status, headers });
}

/** An unknown route or parameter is refused, and also fails the disposal, since a caller may hide it. */
export async function startStripe(): Promise<StripeStandIn> {
  const account = new Account();
  const routes = apiRoutes(account);
  const mistakes: string[] = [];
  const acts = new Map<string, () => Promise<"lose" | void>>();
  const replays = new Map<string, { request: string; response: Response }>();

  function callApi(route: string, id: string, form: string): Response {
    const handler = routes[route];
    if (!handler) throw new Error("There is no such route.");
    try {
      return Response.json(handler(qs.parse(form, { depth: 10 }), id));
    } catch (error) {
      if (!(error instanceof InvalidRequest)) throw error;
      return failure(400, "invalid_request_error", error.message, error.code);
    }
  }

  function answerApi({ headers }: IncomingMessage, route: string, id: string, form: string) {
    if (standIn.isAway) return failure(503, "api_error", "Stripe is away.");
    if (headers.authorization !== `Bearer ${account.key}`) {
      return failure(401, "invalid_request_error", "Invalid API Key provided.");
    }
    if (headers["x-stripe-client-telemetry"]) throw new Error("Telemetry is on.");
    const key = headers["idempotency-key"]?.toString();
    if (!key) return callApi(route, id, form);
    const request = `${route} ${id} ${form}`;
    const first = replays.get(key) ?? { request, response: callApi(route, id, form) };
    replays.set(key, first);
    if (first.request === request) return first.response.clone();
    return failure(400, "idempotency_error", "That key was used with other parameters.");
  }

  async function answer(request: IncomingMessage): Promise<Response | null> {
    const { pathname, search } = new URL(request.url ?? "", account.url);
    const [id = ""] = OBJECT_ID.exec(pathname) ?? [];
    const path = pathname.replace(OBJECT_ID, ":id");
    const route = `${request.method} ${path}`;
    const form = (await text(request)) || search.slice(1);
    try {
      if (!path.startsWith("/v1/")) {
        const choice = new URLSearchParams(form).get("choice");
        return PAGES[path]?.(account, id, choice) ?? new Response(null, { status: 404 });
      }
      const response = answerApi(request, route, id, form);
      const act = acts.get(route);
      acts.delete(route);
      return (await act?.()) === "lose" ? null : response;
    } catch (error) {
      mistakes.push(`${route}: ${String(error)}`);
      return failure(400, "invalid_request_error", String(error));
    }
  }

  const server = createServer((request, out) => {
    void answer(request).then(async (response) => {
      if (!response) return out.destroy();
      const body = await response.text();
      return out.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  account.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const standIn: StripeStandIn = {
    account,
    env: {
      STRIPE_SECRET_KEY: account.key,
      STRIPE_WEBHOOK_SECRET: account.webhookSecret,
      STRIPE_API_URL: account.url,
    },
    isAway: false,
    beforeAnswer: (route, act) => void acts.set(route, act),
    async press(pageUrl, choice) {
      const body = new URLSearchParams({ choice });
      return (await fetch(pageUrl, { method: "POST", body, redirect: "manual" })).status === 302;
    },
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
      if (mistakes.length > 0) throw new Error(`Stripe was misused:\n${mistakes.join("\n")}`);
    },
  };
  return standIn;
}
