import { readRunPreview } from "@proctor/platform";
import { orMissing } from "../../../../access/or-not-found.ts";
import { previewResponse } from "../../../../previews/preview-response.tsx";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  return previewResponse(await orMissing(readRunPreview((await params).id)));
}
