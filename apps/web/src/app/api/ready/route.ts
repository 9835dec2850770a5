import { isDatabaseUp } from "@proctor/platform";

/** For a load balancer. Pages and webhooks need only the database, so no worker need be up. */
export async function GET(): Promise<Response> {
  const ok = await isDatabaseUp();
  return Response.json(
    { ok },
    { status: ok ? 200 : 503, headers: { "Cache-Control": "no-store" } },
  );
}
