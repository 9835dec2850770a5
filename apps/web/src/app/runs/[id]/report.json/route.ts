import { getRunReport } from "@proctor/platform";
import { orNotFound } from "../../../../access/or-not-found.ts";
import { currentViewer } from "../../../../access/require-viewer.ts";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const viewer = await currentViewer();
  const report = await orNotFound(getRunReport(viewer, (await params).id));
  return Response.json(report, {
    headers: {
      "Content-Disposition": 'attachment; filename="proctor-report.json"',
      "Cache-Control": "private, no-store",
    },
  });
}
