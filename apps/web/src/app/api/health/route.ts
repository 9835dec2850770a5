import { serviceHealth } from "@proctor/platform";

/** Public, so it tells what is up and nothing about the machine. */
export async function GET(): Promise<Response> {
  const { ok, database, queue, worker } = await serviceHealth();
  return Response.json(
    { ok, database, queue, worker },
    { status: ok ? 200 : 503, headers: { "Cache-Control": "no-store" } },
  );
}
