import { MAX_WEBHOOK_BYTES, type Receipt, receiveWebhook } from "@proctor/platform";
import getStream, { MaxBufferError } from "get-stream";

const STATUS: Record<Receipt | "too-large", number> = {
  stored: 202,
  ignored: 200,
  malformed: 400,
  unsigned: 401,
  "too-large": 413,
};

export async function POST(request: Request): Promise<Response> {
  const result = await receive(request).catch((error: unknown) => {
    if (error instanceof MaxBufferError) return "too-large" as const;
    throw error;
  });
  return Response.json({ result }, { status: STATUS[result] });
}

async function receive({ headers, body }: Request): Promise<Receipt> {
  return receiveWebhook({
    id: headers.get("x-github-delivery"),
    event: headers.get("x-github-event"),
    signature: headers.get("x-hub-signature-256"),
    body: body ? await getStream(body, { maxBuffer: MAX_WEBHOOK_BYTES }) : "",
  });
}
