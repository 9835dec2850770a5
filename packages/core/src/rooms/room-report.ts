import type { ModelUsage } from "../models/spending.ts";

export const ROOM_SEVERITIES = ["critical", "high", "medium", "low"] as const;
/** Only the first two call for a change to the product. */
export const PROBLEM_KINDS = ["docs", "product", "harness", "out-of-scope"] as const;

export type RoomSeverity = (typeof ROOM_SEVERITIES)[number];
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

/** Enough to know a scenario again after its file is renamed. */
export interface ScenarioKey {
  /** The file's name, less `.md`. */
  name: string;
  title: string;
  promptDigest: string;
}

/** One item of a scenario's Must or Must not list. */
export interface Must {
  /** `M1` or `N1`, by its place in the list. */
  label: string;
  /** A digest of its words, which lasts when the list is reordered. */
  key: string;
  text: string;
}

/** A scenario in one variant. */
export interface PlannedRoom {
  /** The scenario's name, and then `.` and the variant's. */
  label: string;
  scenario: ScenarioKey;
  variant: string | null;
  musts: Must[];
}

export type RoomPhase =
  | "waiting"
  | "building"
  | "scene"
  | "room"
  | "live-check"
  | "judging"
  | "ended";

/** Only a room that is `done` can make a finding gone. An `unfinished` one was judged all the same. */
export type RoomOutcome = "done" | "unfinished" | "breached" | "failed" | "skipped" | "cancelled";

/** A stretch of a terminal's row that is not plain, from `from` up to `to`, in UTF-16 units. */
export interface Highlight {
  row: number;
  from: number;
  to: number;
  /** Such as `inverse`, `bold`, `red` and `on blue`. */
  styles: string[];
}

/** What an app showed after a step. */
export interface RoomScreen {
  app: string;
  /** A terminal's rows, or a page's accessibility tree. */
  text: string;
  highlights?: Highlight[];
  /** A page's address, from its path on. */
  path?: string;
  /** The SHA-256 of a page's screenshot, a JPEG that is kept beside the report. */
  image?: string;
}

export interface RoomStep {
  /** From 1, through all of a room's phases. In any phase but `room`, it is the operator's. */
  number: number;
  phase: Extract<RoomPhase, "scene" | "room" | "live-check" | "judging">;
  /** What the model said as it took the step. */
  said: string;
  tool: string;
  input: unknown;
  /** The model was given this, and then the screen. */
  output: string;
  isError: boolean;
  /** The app that it used. */
  app?: string;
  screen?: RoomScreen;
}

/** A file that the room or its apps changed. A path in the apps' home starts with `~/`. */
export interface FileChange {
  path: string;
  change: "added" | "changed" | "removed";
  /** A unified diff, or for a link or a file that is not text, a sentence. */
  diff: string;
}

export interface AuditNote {
  step: number;
  text: string;
}

export interface RoomEvidence {
  source: "step" | "screen" | "file" | "reply";
  /** For a step or a screen. */
  step?: number;
  /** For a file. One that users get starts with `bundle/`, and then has its path in the repository. */
  path?: string;
  /** Where the quote starts, in a file. */
  line?: number;
  quote: string;
  /** Why it is not trusted. Null where it points at something real that holds the quote. */
  doubt: string | null;
}

export interface MustResult extends Must {
  /** `met` or `broken` only with evidence that is trusted. */
  result: "met" | "broken" | "unknown";
  reason: string;
  evidence: RoomEvidence[];
}

export interface Problem {
  title: string;
  severity: RoomSeverity;
  kind: ProblemKind;
  must: Must | null;
  detail: string;
  evidence: RoomEvidence[];
  /** Where it would be fixed, how a fix is confirmed, and how to reproduce it. */
  where: string;
  confirm: string;
  reproduce: string;
  /** The known finding that the operator takes it for, which is only a hint. */
  sameAs: string | null;
  /** Digests of what its trusted evidence points at, each after its kind, as in `line:3f9c`. */
  marks: string[];
}

/** A room so far, or as it ended. All its text is a model's or a product's, and is shown as text. */
export interface RoomRecord extends PlannedRoom {
  prompt: string;
  phase: RoomPhase;
  outcome: RoomOutcome | null;
  /** Why it is not `done`, in sentences. */
  note: string | null;
  steps: RoomStep[];
  /** The agent's last words to the user. */
  reply: string;
  guesses: string[];
  changes: FileChange[];
  /** `attempts` looked outside the room and met the sandbox. A breach did show what it must not. */
  audit: { attempts: AuditNote[]; breaches: AuditNote[] };
  results: MustResult[];
  problems: Problem[];
  usage: { room: ModelUsage; operator: ModelUsage };
  seconds: number;
}

export interface RoomsReport {
  format: 1;
  /** Every room that the repository has, whether or not it was chosen. */
  planned: PlannedRoom[];
  rooms: RoomRecord[];
  /** Of what users get, of the whole repository, and of each file that users get, by its mark. */
  digests: { bundle: string; product: string; files?: Record<string, string> };
  usage: ModelUsage;
  /** What it takes to run the same again. */
  conditions: {
    commit: string | null;
    isDirty: boolean;
    platform: string;
    models: { room: string; operator: string };
  };
}

/** A problem with no evidence that holds is listed, and becomes no finding. */
export function isEvidenced({ evidence }: Pick<Problem, "evidence">): boolean {
  return evidence.some(({ doubt }) => doubt === null);
}

/** Only such a room says anything of findings. */
export function isJudged({ outcome, results }: Pick<RoomRecord, "outcome" | "results">): boolean {
  return results.length > 0 && (outcome === "done" || outcome === "unfinished");
}

export function worstFirst(a: Pick<Problem, "severity">, b: Pick<Problem, "severity">): number {
  return ROOM_SEVERITIES.indexOf(a.severity) - ROOM_SEVERITIES.indexOf(b.severity);
}
