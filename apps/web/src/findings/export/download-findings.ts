import { orNotFound } from "../../access/or-not-found.ts";
import { currentViewer } from "../../access/require-viewer.ts";
import { findingsView } from "../findings-view.ts";
import { exportFindings, type Format } from "./export-findings.ts";

/** A route that takes the findings page's own filters. */
export function downloadFindings(format: Format) {
  return async (
    request: Request,
    route: { params: Promise<{ id: string }> },
  ): Promise<Response> => {
    const { id } = await route.params;
    const view = findingsView(id, Object.fromEntries(new URL(request.url).searchParams));
    return orNotFound(exportFindings(await currentViewer(), id, view, format));
  };
}
