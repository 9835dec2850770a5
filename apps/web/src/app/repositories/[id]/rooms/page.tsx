import { getRooms } from "@proctor/platform";
import type { ReactNode } from "react";
import { z } from "zod";
import { requireViewer } from "../../../../access/require-viewer.ts";
import { pageFilter } from "../../../../controls/url-view.ts";
import {
  loadRepository,
  titled,
  type RepositoryRoute,
} from "../../../../repositories/load-repository.ts";
import { RepositoryPage } from "../../../../repositories/repository-page.tsx";
import { RoomsBoard } from "../../../../rooms/rooms-board.tsx";
import { isUnderWay } from "../../../../runs/run-state.ts";
import { orNotAdmin } from "../../../../settings/or-not-admin.ts";

export const generateMetadata = titled("Rooms");

const filters = z.object({ page: pageFilter });

export default async function RoomsPage(route: RepositoryRoute): Promise<ReactNode> {
  const { id } = await route.params;
  const view = filters.parse(await route.searchParams);
  const overview = await orNotAdmin(getRooms(await requireViewer(), id, view));
  const repository = await loadRepository(id);
  const live =
    overview.runs.items.some(({ run }) => isUnderWay(run)) ||
    overview.findings.some(({ issue }) => issue.isOwed);
  return (
    <RepositoryPage repository={repository} tab="Rooms" live={live}>
      <RoomsBoard repository={repository} overview={overview} />
    </RepositoryPage>
  );
}
