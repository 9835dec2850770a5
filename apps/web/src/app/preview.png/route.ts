import { getSample } from "@proctor/platform";
import { previewResponse } from "../../previews/preview-response.tsx";

export function GET(): Promise<Response> {
  const { tally } = getSample().overview;
  return previewResponse({
    title: "Do your green tests mean anything?",
    detail: "Sample report",
    tally,
  });
}
