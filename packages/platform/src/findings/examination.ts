import {
  lookedFor,
  severityRater,
  verdictOf,
  type Aliases,
  type IdentifiedReport,
} from "@proctor/core";
import { storable, storableText } from "@proctor/db";
import type { GoneReason, Severity } from "./finding.ts";

export interface Place {
  findingId: string;
  path: string;
}

/** A finding as one run saw it. */
export interface Sighting extends Place {
  fingerprint: string;
  description: string;
  severity: Severity;
}

/** What one run saw. The lifecycle knows a run by this alone, whatever its kind. */
export interface Examination {
  runId: string;
  missed: Map<string, Sighting>;
  observe(place: Place): "missed" | "unexamined" | GoneReason;
}

/** Ids take the form that Postgres stores, since they are compared with stored ones. */
export function findingIdOf(fingerprint: string, aliases: Aliases): string {
  return storableText(aliases.get(fingerprint) ?? fingerprint);
}

export function examinationOf(runId: string, { report, aliases }: IdentifiedReport): Examination {
  const missed: Examination["missed"] = new Map();
  const others = new Map<string, "caught" | "unexamined">();
  for (const [reportedPath, file] of Object.entries(report.files)) {
    const path = storableText(reportedPath);
    const severityOf = severityRater(file);
    for (const mutant of file.mutants) {
      const { id: fingerprint, status } = mutant;
      const findingId = findingIdOf(fingerprint, aliases);
      const verdict = verdictOf(status);
      if (verdict === "missed") {
        const [description, severity] = [storableText(mutant.description), severityOf(mutant)];
        missed.set(findingId, { findingId, path, fingerprint, description, severity });
      } else {
        others.set(findingId, verdict === "caught" ? verdict : "unexamined");
      }
    }
  }

  const files = new Set(Object.keys(report.files).map(storableText));
  const wasLookedFor = lookedFor(storable(report.proctor));
  return {
    runId,
    missed,
    observe({ findingId, path }) {
      if (missed.has(findingId)) return "missed";
      const lookedThere = files.has(path) || wasLookedFor(path);
      return others.get(findingId) ?? (lookedThere ? "removed" : "unexamined");
    },
  };
}
