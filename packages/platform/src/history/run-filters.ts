import type { Prisma } from "@proctor/db";
import { z } from "zod";
import type { Run, RunStatus } from "../runs/run.ts";
import { literally } from "./like-pattern.ts";

export interface RunFilters {
  kind?: "score" | "check";
  /** Only runs with a lower number. What is no run number gives the first page. */
  before?: number;
  branch?: string;
  origin?: Run["origin"];
  statuses?: RunStatus[];
  /** Part of a commit's subject, the start of its hash, or a pull request's number. */
  search?: string;
}

const runNumber = z.int32();

export function runsMatching(filters: RunFilters): Prisma.RunWhereInput {
  const { branch, origin, statuses, search } = filters;
  const before = runNumber.safeParse(filters.before).data;
  return {
    ...(before !== undefined && { number: { lt: before } }),
    ...(branch && { branch }),
    kind: filters.kind ?? "score",
    origin: origin ?? { not: "trial" },
    ...(statuses && { status: { in: statuses } }),
    ...(search && { OR: searchedFor(search) }),
  };
}

function searchedFor(search: string): Prisma.RunWhereInput[] {
  const pullNumber = runNumber.safeParse(Number(/^#?(\d+)$/.exec(search)?.[1])).data;
  return [
    { commitSubject: { contains: literally(search), mode: "insensitive" } },
    { commitSha: { startsWith: literally(search.toLowerCase()) } },
    ...(pullNumber === undefined ? [] : [{ pullNumber }]),
  ];
}
