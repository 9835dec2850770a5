import { serviceUrl } from "@proctor/platform";
import { admit } from "./admit.ts";
import { ApiError, answering } from "./errors.ts";
import { openApiDocument } from "./openapi.ts";
import { OPERATIONS } from "./operations.ts";
import { pathParts } from "./read-input.ts";

/** Answers anything under `/api/v1`. */
export function serveApi(request: Request): Promise<Response> {
  return answering(async () => {
    const parts = pathParts(request, 2);
    const method = request.method === "HEAD" ? "GET" : request.method;
    if (method === "GET" && parts.join("/") === "openapi.json")
      return Response.json(openApiDocument(serviceUrl()));

    const here = OPERATIONS.flatMap((operation) => {
      const params = paramsOf(operation.path, parts);
      return params ? { operation, params } : [];
    });
    if (here.length === 0) throw new ApiError("not_found", "The API has no such route.");
    const match = here.find(({ operation }) => operation.method === method);
    if (!match) {
      const Allow = here.map(({ operation }) => operation.method).join(", ");
      throw new ApiError("method_not_allowed", `This route takes ${Allow}.`, { Allow });
    }
    const secret = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    const bearer = await admit(request, secret, match.operation.scope);
    return match.operation.serve(request, bearer, match.params);
  });
}

function paramsOf(path: string, parts: string[]): Record<string, string> | null {
  const wanted = path.split("/").slice(1);
  if (wanted.length !== parts.length) return null;
  const params: Record<string, string> = {};
  for (const [index, name] of wanted.entries()) {
    const part = parts[index] ?? "";
    if (name.startsWith("{")) params[name.slice(1, -1)] = part;
    else if (name !== part) return null;
  }
  return params;
}
