import type { ScoreReport } from "@proctor/core";

/** The text of a report in each format. A format's code loads only when it is asked for. */
export const reportFormats = {
  json: async (report) => `${JSON.stringify(report)}\n`,
  html: async (report) => (await import("./html/to-html.ts")).toHtml(report),
  markdown: async (report) => (await import("./to-markdown.ts")).toMarkdown(report),
  sarif: async (report) => (await import("./to-sarif.ts")).toSarif(report),
} satisfies Record<string, (report: ScoreReport) => Promise<string>>;
