export interface Folded<Fault> {
  lead: Fault;
  /** Those that ask the same question. */
  alike: Fault[];
}

/**
 * Gathers a page's faults under their leads. Where a lead is on another page, the first of its
 * group on this one stands in for it.
 */
export function foldAlike<Fault extends { id: string; leadId: string | null }>(
  faults: readonly Fault[],
): Folded<Fault>[] {
  return [...Map.groupBy(faults, ({ id, leadId }) => leadId ?? id)].flatMap(([leadId, group]) => {
    const lead = group.find(({ id }) => id === leadId) ?? group[0];
    return lead ? [{ lead, alike: group.filter((fault) => fault !== lead) }] : [];
  });
}
