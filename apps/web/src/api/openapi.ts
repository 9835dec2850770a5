import { z } from "zod";
import { errorSchema } from "./errors.ts";
import type { Operation } from "./operation.ts";
import { OPERATIONS } from "./operations.ts";

type Schema = z.core.JSONSchema.BaseSchema;

/** OpenAPI 3.1, whose schemas are the JSON Schema 2020-12 that zod writes. */
export function openApiDocument(serviceUrl: string, operations = OPERATIONS): object {
  const schemas: Record<string, Schema> = {};
  function convert(schema: z.ZodType): Schema {
    const { properties, $defs } = toJsonSchema(z.object({ root: schema }));
    Object.assign(schemas, $defs);
    return properties?.root as Schema;
  }

  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations)
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describe(operation, convert);
  return {
    openapi: "3.1.0",
    info: { title: "Proctor", version: "1" },
    servers: [{ url: `${serviceUrl}/api/v1` }],
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

function describe(operation: Operation, convert: (schema: z.ZodType) => Schema): object {
  const { id, summary, path, scope, query, body, status, response } = operation;
  const json = (schema: z.ZodType) => ({ "application/json": { schema: convert(schema) } });
  const { properties = {}, required = [] } = query ? convert(query) : {};
  const content = typeof response === "string" ? { [response]: {} } : response && json(response);
  return {
    operationId: id,
    summary,
    security: [{ token: scope ? [scope] : [] }],
    parameters: [
      ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: body && { required: !body.safeParse({}).success, content: json(body) },
    responses: {
      [status]: { description: "Done.", content },
      default: { description: "An error.", content: json(errorSchema) },
    },
  };
}

/** As input, an object is open to more fields, which is what a client must expect of a later answer. */
function toJsonSchema(schema: z.ZodType): Schema {
  const converted = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema instanceof z.ZodDate)
        Object.assign(jsonSchema, { type: "string", format: "date-time" });
      if (jsonSchema.format) delete jsonSchema.pattern;
    },
  });
  const text = JSON.stringify(converted).replaceAll('"#/$defs/', '"#/components/schemas/');
  return JSON.parse(text) as Schema;
}
