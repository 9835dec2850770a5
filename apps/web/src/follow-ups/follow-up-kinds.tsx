import type { RunPhase } from "@proctor/core";
import type { FollowUpKind, Run, Viewer } from "@proctor/platform";
import type { ReactNode } from "react";
import { TestsBody } from "../answer-tests/tests-body.tsx";
import { HealBody } from "../heals/heal-body.tsx";
import { SearchBody } from "../questions/search-body.tsx";
import { RepairBody } from "../repairs/repair-body.tsx";
import { FixBody } from "../rooms/fix-body.tsx";
import { RoomsBody } from "../rooms/run/rooms-body.tsx";
import { DraftBody } from "../tasks/draft-body.tsx";

export interface FollowUpBodyProps {
  viewer: Viewer;
  run: Run;
  searchParams: unknown;
}

/** A follow-up's page. */
export interface FollowUpView {
  /** The phases that it goes through after the install. */
  phases: RunPhase[];
  skipsInstall?: true;
  /** Shown under its progress or its failure, whatever its status. */
  Body: (props: FollowUpBodyProps) => ReactNode | Promise<ReactNode>;
}

export const FOLLOW_UP_VIEWS: Partial<Record<FollowUpKind, FollowUpView>> = {
  questions: { phases: ["questions"], Body: SearchBody },
  tests: { phases: ["tests"], Body: TestsBody },
  repair: { phases: ["repair"], Body: RepairBody },
  draft: { phases: ["draft"], skipsInstall: true, Body: DraftBody },
  heal: { phases: ["heal"], Body: HealBody },
  room: { phases: ["rooms"], Body: RoomsBody },
  fix: { phases: ["rooms"], Body: FixBody },
};
