import { configJsonSchema } from "@proctor/core";

export function GET(): Response {
  const headers = { "Access-Control-Allow-Origin": "*", "Cache-Control": "public, max-age=3600" };
  return Response.json(configJsonSchema(), { headers });
}
