import {
  OF_ANOTHER_TOOL,
  codeTokens,
  faultFingerprints,
  language,
  mutantSchema,
  sourceLines,
  verdictOf,
  type ReportFile,
  type ScoreReport,
  shortHash,
} from "@proctor/core";
import { z } from "zod";
import { clip } from "../checks/wording/clip.ts";

/** No fault costs more than this to name, however much code it spans. */
const MOST_TOKENS = 60;
const QUOTED = 60;
const MOST_GLOBS = 1000;

/** Its length comes first, since `max` would check it only after listing each item's mistake. */
const globList = z
  .custom((list) => Array.isArray(list) && list.length <= MOST_GLOBS)
  .pipe(z.array(z.string()));

const openFile = z.object({
  language: language.catch("javascript"),
  source: z.string(),
  mutants: z.array(
    mutantSchema
      .omit({ id: true, description: true, enclosing: true })
      .partial({ replacement: true }),
  ),
});

/** The open mutation-testing-report-schema, versions 1 and 2, as far as Proctor shows it. */
export const openReportSchema = z.object({
  files: z.record(z.string(), openFile),
  testFiles: z
    .record(
      z.string(),
      z.object({ tests: z.array(z.object({ id: z.string(), name: z.string() })) }),
    )
    .optional(),
  thresholds: z.object({ high: z.int(), low: z.int() }).optional(),
  framework: z.object({ name: z.string().max(100), version: z.string().optional() }).optional(),
  /** Stryker sends all of its options. Only what says where it looked is read, and none is stored. */
  config: z.object({ mutate: globList }).optional().catch(undefined),
});

export interface Upload {
  /** It starts the name of the series. */
  tool: string;
  report: ScoreReport;
  /** Where only a score was sent, and the report is empty. */
  score?: number;
  /** Equal for two of another tool's reports that have the same `mutate`, or with none the same files. */
  scopeHash?: string;
}

/** Another tool's ids last for one report, so each fault gets a fingerprint as Proctor's own do. */
export function fromOpenReport(open: z.infer<typeof openReportSchema>): Upload {
  const { framework = { name: "Stryker" }, thresholds = { high: 80, low: 60 } } = open;
  const name = /^stryker/i.test(framework.name) ? "Stryker" : framework.name;
  const globs = open.config?.mutate ?? [];
  // Such a report leaves out faults of the files that it lists, which would then look removed.
  const part = globs.some((glob) => /:\d/.test(glob)) ? ", some lines" : "";
  const files = Object.entries(open.files).map(
    ([path, file]) => [path, toFile(path, file)] as const,
  );
  const scope = open.config?.mutate ?? Object.keys(open.files).sort();
  return {
    scopeHash: shortHash(scope, 64),
    tool: (name.replace(/[^\w .-]/g, "").slice(0, 30) || "Another tool") + part,
    report: {
      schemaVersion: "2",
      thresholds,
      framework,
      files: Object.fromEntries(files),
      testFiles: open.testFiles ?? {},
      proctor: {
        runners: [],
        skippedFiles: [],
        flakyTests: [],
        wholeRepository: false,
        paths: globs.flatMap(foldersOf),
        unsampled: 0,
        reused: 0,
        seconds: 0,
      },
    },
  };
}

/** The folders that a glob such as `{src,lib}/**` takes in at every depth. */
function foldersOf(glob: string): string[] {
  const end = glob.indexOf("**/");
  const lead = glob.slice(0, end).replace(/^\.\/|\/$/g, "");
  if (end < 0 || lead.length > 200) return [];
  if (/^\{[\w,./-]+\}$/.test(lead)) return lead.slice(1, -1).split(",");
  return /^[\w./-]*$/.test(lead) ? [lead || "."] : [];
}

function toFile(path: string, { source, mutants, ...rest }: z.infer<typeof openFile>): ReportFile {
  const lines = sourceLines(source);
  const { tokens, tokenAt } = codeTokens(source);
  const inOrder = mutants
    .map((mutant) => {
      const { start, end } = mutant.location;
      return { mutant, from: lines.offsetAt(start), to: lines.offsetAt(end) };
    })
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const ids = faultFingerprints(
    inOrder.map(({ mutant, from, to }) => ({
      file: path,
      enclosing: undefined,
      operator: mutant.mutatorName,
      originalTokens: tokens
        .slice(tokenAt(from), Math.min(tokenAt(to), tokenAt(from) + MOST_TOKENS))
        .map((token) => token.slice(0, QUOTED)),
      replacementTokens: codeTokens(mutant.replacement ?? "").tokens.slice(0, MOST_TOKENS),
    })),
  );
  return {
    ...rest,
    source,
    mutants: inOrder.map(({ mutant: { replacement, coveredBy, ...mutant }, from, to }, index) => {
      const original = source.slice(from, to);
      const edit = replacement === undefined ? "was changed" : `became ${quote(replacement)}`;
      return {
        ...mutant,
        ...(coveredBy && verdictOf(mutant.status) === "missed" && { coveredBy }),
        id: `${OF_ANOTHER_TOOL}${ids[index]}`,
        replacement: replacement ?? "",
        description: `${quote(original)} ${edit}.`,
      };
    }),
  };
}

function quote(code: string): string {
  const line = code
    .slice(0, QUOTED * 4)
    .replace(/\s+/g, " ")
    .replaceAll("`", "'")
    .trim();
  return line === "" ? "nothing" : `\`${clip(line, QUOTED)}\``;
}
