// Code in prompts and replies. It loads no provider.
export * from "./code-changes.ts";
export * from "./fences.ts";
export * from "./read-edits.ts";
export * from "./replace-lines.ts";
