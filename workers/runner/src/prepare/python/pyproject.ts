import { parse } from "smol-toml";
import { z } from "zod";

/** A part that is absent or not as expected is undefined: the installer will say what is wrong. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const table = lenient(z.record(z.string(), z.unknown()));
const strings = lenient(z.array(z.string()));

const pyprojectSchema = z.object({
  "build-system": table,
  "dependency-groups": table,
  project: lenient(
    z.object({
      "optional-dependencies": table,
      dynamic: strings,
      "requires-python": lenient(z.string()),
    }),
  ),
  tool: lenient(
    z.object({
      uv: lenient(
        z.object({
          package: lenient(z.boolean()),
          "dev-dependencies": strings,
          workspace: lenient(z.object({ members: strings, exclude: strings })),
        }),
      ),
      poetry: lenient(
        z.object({
          group: table,
          extras: table,
          "package-mode": lenient(z.boolean()),
          dependencies: lenient(z.object({ python: lenient(z.string()) })),
        }),
      ),
      pdm: lenient(z.object({ "dev-dependencies": lenient(z.record(z.string(), strings)) })),
      hatch: lenient(
        z.object({
          envs: lenient(
            z.record(
              z.string(),
              z.object({ dependencies: strings, "extra-dependencies": strings }),
            ),
          ),
        }),
      ),
    }),
  ),
});

export type Pyproject = z.infer<typeof pyprojectSchema>;

/** Text that is not TOML counts as a project to build, so that uv reports it by line and column. */
export function parsePyproject(text: string | undefined): Pyproject {
  try {
    return pyprojectSchema.parse(parse(text ?? ""));
  } catch {
    return { "build-system": {} };
  }
}
