import type { TimedPage } from "./timed-pages.ts";

export interface Session {
  url: string;
  cookie: string;
}

const WARM_UPS = 3;

/** The milliseconds from each request to its last byte, one request at a time. */
export async function timePage(
  { url, cookie }: Session,
  page: TimedPage,
  requests: number,
): Promise<number[]> {
  const times: number[] = [];
  for (let request = 0; request < WARM_UPS + requests; request += 1) {
    const path = page.path(request);
    const start = performance.now();
    const response = await fetch(url + path, { headers: { cookie }, redirect: "manual" });
    const text = await response.text();
    times.push(performance.now() - start);
    if (response.status !== 200 || !text.includes(page.proof)) {
      throw new Error(`${path} answered ${response.status}, and has to hold "${page.proof}".`);
    }
  }
  return times.slice(WARM_UPS);
}
