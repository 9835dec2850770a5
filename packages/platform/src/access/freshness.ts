/** What GitHub said is trusted for this long, so lost access ends within it. */
export const TRUSTED_MS = 5 * 60_000;
/** From this age it is asked again in the background, so that an active user never waits. */
const AGEING_MS = 3 * 60_000;

export function freshnessOf(checkedAt: Date | null): "fresh" | "ageing" | "stale" {
  const age = Date.now() - (checkedAt?.getTime() ?? 0);
  if (age >= TRUSTED_MS) return "stale";
  return age >= AGEING_MS ? "ageing" : "fresh";
}

/** One page asks several times at once, and GitHub need be asked only once. */
export function sharingCalls<T>(call: (id: string) => Promise<T>): (id: string) => Promise<T> {
  const underWay = new Map<string, Promise<T>>();
  return (id) => {
    const running = underWay.get(id) ?? call(id).finally(() => underWay.delete(id));
    underWay.set(id, running);
    return running;
  };
}
