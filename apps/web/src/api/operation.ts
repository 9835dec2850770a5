import type { Bearer, TokenScope } from "@proctor/platform";
import { z } from "zod";
import { MAX_BODY_BYTES, MAX_UPLOAD_BYTES } from "../limits/body-limit.ts";
import { parseInput, readJson } from "./read-input.ts";

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamsOf<Rest>
  : never;

interface Description {
  /** The OpenAPI `operationId`. */
  id: string;
  summary: string;
  method: "GET" | "POST" | "DELETE";
  path: string;
  /** Null where any token will do. */
  scope: TokenScope | null;
  query?: z.ZodObject;
  body?: z.ZodObject;
  /** By default 200, or 204 with no `response`. */
  status?: number;
  /** A schema, or the media type of a file. */
  response?: z.ZodType | string;
}

export interface Operation extends Description {
  status: number;
  serve(request: Request, bearer: Bearer, params: Record<string, string>): Promise<Response>;
}

type Input<Described extends Description> = Bearer & {
  params: Record<ParamsOf<Described["path"]>, string>;
  query: z.output<Described["query"]>;
  body: z.output<Described["body"]>;
};

type Output<Described extends Description> = Described extends { response: infer Answer }
  ? Answer extends z.ZodType
    ? z.input<Answer>
    : Response
  : void;

/** One description both checks a call and documents it. A field that `response` does not name is never sent. */
export function operation<const Described extends Description>(
  described: Described,
  work: (input: Input<Described>) => Promise<Output<Described>>,
): Operation {
  const { query = z.object({}), body, response, scope } = described;
  const { status = response ? 200 : 204 } = described;
  const maxBytes = scope === "upload" ? MAX_UPLOAD_BYTES : MAX_BODY_BYTES;
  return {
    ...described,
    status,
    async serve(request, bearer, params) {
      const search = Object.fromEntries(new URL(request.url).searchParams);
      const output: unknown = await work({
        ...bearer,
        params,
        query: parseInput(query.strict(), search, "query"),
        body: body && parseInput(body.strict(), await readJson(request, maxBytes), "body"),
      } as Input<Described>);
      if (response === undefined) return new Response(null, { status });
      if (typeof response === "string") return output as Response;
      return Response.json(response.parse(output), { status });
    },
  };
}
