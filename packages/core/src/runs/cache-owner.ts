/** Whose caches a run writes. A fork's branch may have any name, but no branch's name holds a space. */
export function cacheOwner(run: {
  branch: string | null;
  pullNumber?: number | null;
  origin?: string;
}): string {
  if (run.origin === "trial") return "a trial";
  return typeof run.pullNumber === "number" ? `pull ${run.pullNumber}` : (run.branch ?? "");
}
