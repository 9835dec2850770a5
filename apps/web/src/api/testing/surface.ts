interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema;
  anyOf?: Schema[];
}

type Content = Record<string, { schema?: Schema }>;

interface Described {
  operationId: string;
  security: { token: string[] }[];
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

interface Document {
  paths: Record<string, Record<string, Described>>;
  components: { schemas: Record<string, Schema> };
}

/** A line for each thing that a client may rely on. Whatever only adds to the API only adds lines. */
export function surfaceOf({ paths, components }: Document): string[] {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, described]) => {
      const { operationId: id, security, parameters, requestBody, responses } = described;
      return [
        `${id} is ${method.toUpperCase()} ${path}, with scope ${security[0]?.token[0] ?? "any"}`,
        ...parameters.flatMap(({ name, in: place, required, schema }) => [
          ...linesOf(`${id} ${place}.${name}`, schema, "optional"),
          ...(required ? [] : [`${id} ${place}.${name} is optional`]),
        ]),
        ...ofContent(`${id} body`, requestBody?.content, "optional"),
        ...Object.entries(responses).flatMap(([status, { content }]) => [
          `${id} answers ${status}`,
          ...ofContent(`${id} ${status}`, content, "required"),
        ]),
      ];
    }),
  );
  const named = Object.entries(components.schemas).flatMap(([name, schema]) =>
    linesOf(name, schema, "required"),
  );
  return [...new Set([...routes, ...named])].sort();
}

/** A client relies on an input's staying optional, and on an answer's field always being there. */
type Kept = "optional" | "required";

function ofContent(place: string, content: Content | undefined, kept: Kept): string[] {
  return Object.entries(content ?? {}).flatMap(([type, { schema }]) =>
    schema ? linesOf(place, schema, kept) : `${place}: ${type}`,
  );
}

function linesOf(place: string, schema: Schema, kept: Kept): string[] {
  const { $ref, type = [], properties = {}, required = [], anyOf = [] } = schema;
  const kinds =
    schema.enum?.map((value) => JSON.stringify(value)) ?? [$ref?.split("/").at(-1) ?? type].flat();
  return [
    ...kinds.map((kind) => `${place}: ${kind}`),
    ...anyOf.flatMap((choice) => linesOf(place, choice, kept)),
    ...[schema.items, schema.additionalProperties].flatMap((inner) =>
      inner ? linesOf(`${place}[]`, inner, kept) : [],
    ),
    ...Object.entries(properties).flatMap(([name, field]) => [
      ...linesOf(`${place}.${name}`, field, kept),
      ...(required.includes(name) === (kept === "required") ? [`${place}.${name} is ${kept}`] : []),
    ]),
  ];
}
