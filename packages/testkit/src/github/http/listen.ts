import { createEmulator, defineEmulator } from "emulate";
import { API_PATH, type World } from "../state/world.ts";
import type { Send } from "../webhooks/outbox.ts";
import { createFaults, type LoggedRequest } from "./faults.ts";
import { Refusal } from "./refusal.ts";
import { type Call, route, type Route } from "./route.ts";

const FALLBACKS = ["GET", "POST", "PUT", "PATCH", "DELETE"].map((method) =>
  route(method, "*", () => new Refusal(404, "Not Found").toResponse()),
);

/**
 * Serves the routes as a custom emulator. Emulate's own GitHub service cannot sit behind them: it
 * keeps its state private, invents commit ids, has no refresh tokens and enforces no size limits.
 */
export async function listen(world: World, send: Send, routes: Route[]) {
  const { failNext, intercept } = createFaults();
  const requests: LoggedRequest[] = [];

  async function serve({ answer }: Route, request: Request, params: Record<string, string>) {
    const { method } = request;
    const { pathname, searchParams: query } = new URL(request.url);
    const isApi = pathname.startsWith(`${API_PATH}/`);
    const path = decodeURIComponent(isApi ? pathname.slice(API_PATH.length) : pathname);
    const isLogged = isApi || path === "/login/oauth/access_token";
    const body = isLogged ? await request.clone().text() : "";
    const call: Call = { world, send, request, query, param: (name) => params[name] ?? "" };
    const response = await intercept(method, path, () => answerOrRefuse(answer, call));
    if (isLogged) {
      const { status } = response;
      requests.push({ method, path, query: Object.fromEntries(query), body, status });
    }
    return response;
  }

  const service = defineEmulator({
    name: "github-stand-in",
    cors: false,
    state: () => ({}),
    setup({ app, baseUrl }) {
      world.url = baseUrl;
      for (const each of [...routes, ...FALLBACKS]) {
        app.on(each.method, each.path, ({ req }) => serve(each, req.raw, req.param()));
      }
    },
  });
  const emulator = await createEmulator({ service, port: 0, hostname: "127.0.0.1" });
  return { failNext, requests, close: () => emulator.close() };
}

async function answerOrRefuse(answer: Route["answer"], call: Call): Promise<Response> {
  try {
    return await answer(call);
  } catch (error) {
    if (error instanceof Refusal) return error.toResponse();
    throw error;
  }
}
