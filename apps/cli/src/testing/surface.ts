import { configJsonSchema } from "@proctor/core";
import type { Command } from "commander";
import { program } from "../program.ts";

/** Each command that help lists, by its whole name, such as `proctor rooms run`. */
export function commands(command: Command = program, name = "proctor"): Map<string, Command> {
  const listed = command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => command.commands.includes(each));
  return new Map([
    [name, command],
    ...listed.flatMap((each) => [...commands(each, `${name} ${each.name()}`)]),
  ]);
}

/** A line for each thing that a user's script or proctor.yaml can depend on. */
export function surface(): string[] {
  const ofCommands = [...commands()].flatMap(([name, { options, registeredArguments }]) => [
    name,
    ...registeredArguments.map(
      ({ required, variadic }, at) =>
        `${name} argument ${at + 1}${required ? "" : ", optional"}${variadic ? ", repeated" : ""}`,
    ),
    ...options.flatMap(({ short, long, required }) =>
      [short, long].flatMap((flag) => (flag ? `${name} ${flag}${required ? " VALUE" : ""}` : [])),
    ),
  ]);
  return [...new Set([...ofCommands, ...keysOf(configJsonSchema(), "proctor.yaml ")])].sort();
}

function keysOf(schema: unknown, prefix: string): string[] {
  const {
    properties = {},
    additionalProperties,
    anyOf = [],
  } = Object(schema) as {
    properties?: object;
    additionalProperties?: unknown;
    anyOf?: unknown[];
  };
  return [
    ...Object.entries(properties).flatMap(([key, value]) => [
      prefix + key,
      ...keysOf(value, `${prefix}${key}.`),
    ]),
    ...(typeof additionalProperties === "object"
      ? keysOf(additionalProperties, `${prefix}*.`)
      : []),
    ...anyOf.flatMap((each) => keysOf(each, prefix)),
  ];
}
