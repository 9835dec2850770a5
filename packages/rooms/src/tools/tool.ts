import type { RoomScreen } from "@proctor/core";
import type { ToolOffer } from "@proctor/models";
import { z } from "zod";
import { Refusal } from "../driver/protocol.ts";

export interface Done {
  output: string;
  isError?: boolean;
  app?: string;
  /** An app or a sandbox has died, so the room may show less than it would have. */
  isDown?: boolean;
  screen?: RoomScreen;
  /** A JPEG of the screen. A model is sent it only where `showsImage` is set, since it costs. */
  image?: Buffer;
  showsImage?: boolean;
}

export interface Tool extends ToolOffer {
  /** Throws a `Refusal` for what the model should be told. */
  run(input: unknown): Done | Promise<Done>;
}

/** An app could not be started at all, so the room can show nothing. */
export class AppLost extends Error {
  override name = "AppLost";
}

export function tool<Schema extends z.ZodType>(
  name: string,
  description: string,
  input: Schema,
  run: (input: z.output<Schema>) => Done | Promise<Done>,
): Tool {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    // Gemini refuses a schema whose bounds make it too large. The parser still keeps them.
    override({ jsonSchema }) {
      for (const bound of ["minimum", "maximum", "maxItems"]) delete jsonSchema[bound];
    },
  });
  return {
    name,
    description,
    schema,
    run(given) {
      const parsed = input.safeParse(withoutNulls(given));
      if (parsed.success) return run(parsed.data);
      throw new Refusal(`That is not what ${name} takes.\n${z.prettifyError(parsed.error)}`);
    },
  };
}

/** Models write null for what they leave out. */
function withoutNulls(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input ?? {}, (_, value: unknown) => value ?? undefined));
}

/** One of the declared names, with what each stands for. */
export function oneOf<Item extends { name: string; help: string }>(items: readonly Item[]) {
  const names = items.map(({ name }) => name);
  return {
    schema: z.enum(names).transform((name) => items[names.indexOf(name)] as Item),
    list: items.map(({ name, help }) => `\n- ${name}${help && `: ${help}`}`).join(""),
  };
}
