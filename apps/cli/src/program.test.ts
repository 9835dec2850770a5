import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { SHIPPING, checking } from "./check/fixtures/checking.ts";
import { program } from "./program.ts";
import { commands, surface } from "./testing/surface.ts";

vi.mock("./run-command.ts", () => ({ runCommand: async () => {} }));

const released = readFileSync(new URL("released-surface.txt", import.meta.url), "utf8")
  .trim()
  .split("\n");

test("no command, argument, flag or key of proctor.yaml has been taken away", () => {
  expect(released.filter((line) => !surface().includes(line))).toEqual([]);
});

test("each that is new has been added to released-surface.txt", () => {
  expect(surface().filter((line) => !released.includes(line))).toEqual([]);
});

test.each([...commands()])("%s has an example in its help, and takes --json", (name, command) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help.split("\nExamples:\n")[1]).toContain(name);
  const isGroup =
    command.commands.length > 0 && command.options.every(({ long }) => long === "--version");
  if (!isGroup) expect(help).toContain("--json");
});

test.each([
  ["check", undefined],
  ["questions", undefined],
  ["login", "secret"],
  ["upload report.json", "secret"],
  ["score --share", "secret"],
])("%s starts with the service's token as %s", async (words, token) => {
  vi.stubEnv("PROCTOR_TOKEN", "secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  await program.parseAsync(words.split(" "), { from: "user" });
  expect(process.env.PROCTOR_TOKEN).toBe(token);
});

test("a terminal gets colour, and NO_COLOR or a pipe gets none", () => {
  const coloured = (variables, isAtTerminal) => {
    const project = checking(SHIPPING, {
      TERM: "xterm-256color",
      NO_COLOR: undefined,
      FORCE_COLOR: undefined,
      CI: undefined,
      ...variables,
    });
    const { stdout } = isAtTerminal
      ? project.typing("", "check", "--gates", "policy")
      : project.proctor("check", "--gates", "policy");
    expect(stdout).toContain("policy");
    return stdout
      .split("\u001b[")
      .slice(1)
      .some((rest) => /^[\d;]+m/.test(rest));
  };
  expect([coloured({}, true), coloured({ NO_COLOR: "1" }, true), coloured({}, false)]).toEqual([
    true,
    false,
    false,
  ]);
});
