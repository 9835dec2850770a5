import type { LocatedFinding } from "@proctor/platform";

type Row = LocatedFinding & { url: string };

const COLUMNS: Record<string, (finding: Row) => string | number | null | undefined> = {
  id: ({ id }) => id,
  kind: ({ kind }) => kind,
  state: ({ state }) => state,
  severity: ({ severity }) => severity,
  path: ({ path }) => path,
  line: ({ location }) => location?.start.line,
  description: ({ description }) => description,
  dismissal: ({ dismissal }) => dismissal?.kind,
  dismissal_reason: ({ dismissal }) => dismissal?.reason,
  dismissed_by: ({ dismissal }) => dismissal?.by,
  url: ({ url }) => url,
};

/**
 * Where a formula could start. A spreadsheet that parts cells at semicolons or tabs does not honour
 * quotes that were placed for commas, so a cell can also start after one of those, or a line end.
 */
const FORMULA = /(^|[;\t\r\n])(?=[^\S\t\r\n]*"*[=+\-@＝＋－＠])/g;

/** RFC 4180, with the mark by which Excel knows UTF-8. */
export function toCsv(findings: Row[]): string {
  const rows = findings.map((finding) => Object.values(COLUMNS).map((read) => read(finding)));
  const lines = [Object.keys(COLUMNS), ...rows].map((row) => `${row.map(cell).join(",")}\r\n`);
  return `\uFEFF${lines.join("")}`;
}

function cell(value: string | number | null | undefined): string {
  const text = String(value ?? "")
    .replace(FORMULA, "$1'")
    .replace(/^[\t\r\n]/, "'$&");
  return `"${text.replaceAll('"', '""')}"`;
}
