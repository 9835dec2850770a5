import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { NO_MODEL_USAGE, identifyProblems } from "@proctor/core";
import { problemAt, roomOf, roomsResult } from "../../packages/platform/src/testing/rooms.ts";
import { query } from "./database.ts";
import type { Hosted } from "./hosted.ts";

export const ROOM_PROBLEM = "what the operator saw";

const ROOM = roomOf(
  "a",
  ["keys", "dates"].map((line) => problemAt(line, { title: ROOM_PROBLEM })),
);
const REPORT = roomsResult([ROOM], "flawed");
const HISTORY = identifyProblems([], "", REPORT);

export const ROOM_FINDINGS = HISTORY.sightings.map(({ findingId }) => findingId) as [
  string,
  string,
];

/** Writes a judged run of rooms with two findings and a screenshot, and a paused conductor. Returns the run's id. */
export function seedRoomRun(hosted: Hosted, repositoryId: string): string {
  const runId = randomUUID();
  const json = (value: object): string => `$json$${JSON.stringify(value)}$json$`;
  const summary = { label: "a", title: "a", outcome: "done", steps: 0, usage: NO_MODEL_USAGE };
  const packed = gzipSync(JSON.stringify(REPORT)).toString("hex");
  const ofRun = `FROM runs WHERE id = '${runId}'`;
  const findings = ROOM_FINDINGS.map(
    (id) => `INSERT INTO findings (organization_id, repository_id, id, kind, path, description)
        SELECT organization_id, repository_id, '${id}', 'room', 'a', '${ROOM_PROBLEM}' ${ofRun};
      INSERT INTO finding_spans (organization_id, repository_id, finding_id, branch, opened_run_id)
        SELECT organization_id, repository_id, '${id}', 'in rooms', id ${ofRun};`,
  );
  query(
    hosted,
    `INSERT INTO runs (id, organization_id, repository_id, number, kind, origin, status, input_hash, result_hash)
       SELECT '${runId}', organization_id, id, 1, 'room', 'follow_up', 'succeeded', 'rooms', 'rooms'
       FROM repositories WHERE id = '${repositoryId}';
     INSERT INTO blobs SELECT organization_id, repository_id, 'rooms', '\\x${packed}' ${ofRun};
     INSERT INTO room_runs (organization_id, run_id, trigger, usage, place, history)
       SELECT organization_id, id, 'person', ${json(NO_MODEL_USAGE)}, 1, ${json({ ...HISTORY, runId })} ${ofRun};
     INSERT INTO room_records SELECT organization_id, id, 'a', ${json(summary)}, ${json(ROOM)} ${ofRun};
     INSERT INTO room_images SELECT organization_id, id, 'shot', '\\xffd8ff' ${ofRun};
     INSERT INTO conductors (organization_id, repository_id, settings, pause)
       SELECT organization_id, repository_id, '{}', 'Enough.' ${ofRun};
     ${findings.join("\n")}`,
  );
  return runId;
}
