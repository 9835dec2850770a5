import { MAX_WEBHOOK_BYTES, type Receipt, receiveWebhook } from "@proctor/platform";
import { readBody } from "../../../../limits/read-body.ts";

const STATUS: Record<Receipt, number> = {
  stored: 202,
  ignored: 200,
  malformed: 400,
  unsigned: 401,
};

export async function POST(request: Request): Promise<Response> {
  const body = await readBody(request, MAX_WEBHOOK_BYTES);
  if (body === null) return Response.json({ result: "too-large" }, { status: 413 });
  const result = await receiveWebhook({
    id: request.headers.get("x-github-delivery"),
    event: request.headers.get("x-github-event"),
    signature: request.headers.get("x-hub-signature-256"),
    body: body.toString(),
  });
  return Response.json({ result }, { status: STATUS[result] });
}
