/** Thrown by a route to answer with one of GitHub's errors. */
export class Refusal extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }

  toResponse(): Response {
    const { status, message } = this;
    // Git offers its credentials only after this challenge.
    const challenge = status === 401 ? { "WWW-Authenticate": 'Basic realm="GitHub"' } : undefined;
    const headers = { ...challenge, ...this.headers };
    return Response.json({ message, status: String(status) }, { status, headers });
  }
}

export function orNotFound<Found>(found: Found | undefined): Found {
  if (found === undefined) throw new Refusal(404, "Not Found");
  return found;
}
