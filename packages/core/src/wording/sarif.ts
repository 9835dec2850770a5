import type { Location } from "../score/report.ts";

/** In a SARIF message, brackets make a link and braces a placeholder. */
export function sarifMessage(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}

/** With no `location`, it is the whole file. */
export function sarifLocation(path: string, location: Location | null): object {
  const uri = path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = location && {
    startLine: location.start.line,
    startColumn: location.start.column,
    endLine: location.end.line,
    endColumn: location.end.column,
  };
  const artifactLocation = { uri, uriBaseId: "%SRCROOT%" };
  return { physicalLocation: { artifactLocation, ...(region && { region }) } };
}
