import { getFinding } from "@proctor/platform";
import type { ReactNode } from "react";
import { orNotFound } from "../../../../../access/or-not-found.ts";
import { currentViewer } from "../../../../../access/require-viewer.ts";
import { WeakeningBoard } from "../../../../../checks/weakening-board.tsx";
import { FindingBoard } from "../../../../../findings/finding-board.tsx";
import { findingsView } from "../../../../../findings/findings-view.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../../repositories/repository-page.tsx";
import { RoomFindingBoard } from "../../../../../rooms/room-finding-board.tsx";

export const generateMetadata = titled("Finding");

export default async function FindingPage(
  route: RepositoryRoute<{ findingId: string }>,
): Promise<ReactNode> {
  const { id, findingId } = await route.params;
  const { branch } = findingsView(id, await route.searchParams);
  const viewer = await currentViewer();
  const [repository, finding] = await Promise.all([
    loadRepository(id),
    orNotFound(getFinding(viewer, id, findingId, { branch })),
  ]);
  return (
    <RepositoryPage repository={repository} tab="Findings">
      {finding.kind === "room" && <RoomFindingBoard repository={repository} finding={finding} />}
      {finding.weakening ? (
        <WeakeningBoard finding={finding} weakening={finding.weakening} />
      ) : (
        finding.kind !== "room" && <FindingBoard repository={repository} finding={finding} />
      )}
    </RepositoryPage>
  );
}
