import { ForbiddenError, InvalidInputError, NotFoundError, serviceLog } from "@proctor/platform";
import { z } from "zod";

const STATUSES = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  missing_scope: 403,
  not_found: 404,
  method_not_allowed: 405,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
};

type Code = keyof typeof STATUSES;

export const errorSchema = z
  .object({
    error: z.object({ code: z.enum(Object.keys(STATUSES)), message: z.string() }),
  })
  .meta({ id: "Error" });

export class ApiError extends Error {
  readonly code: Code;
  readonly headers: Record<string, string>;

  constructor(code: Code, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.code = code;
    this.headers = headers;
  }
}

/** Gives whatever `work` throws the API's one shape of error. No answer may be cached. */
export async function answering(work: () => Promise<Response>): Promise<Response> {
  const response = await work().catch((thrown: unknown) => {
    const { code, message, headers } = toApiError(thrown);
    return Response.json({ error: { code, message } }, { status: STATUSES[code], headers });
  });
  response.headers.set("Cache-Control", "private, no-store");
  return response;
}

function toApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof InvalidInputError) return new ApiError("invalid_request", error.message);
  if (error instanceof ForbiddenError) return new ApiError("forbidden", error.message);
  if (error instanceof NotFoundError)
    return new ApiError("not_found", "That does not exist, or this token cannot reach it.");
  serviceLog().error({ err: error }, "An API request failed");
  return new ApiError("internal", "Proctor could not answer. Try again.");
}
