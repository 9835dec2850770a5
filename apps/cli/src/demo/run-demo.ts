import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RunFailure } from "@proctor/core";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { runOwnCli, runProgram } from "../run-own-cli.ts";
import { painterFor, plain } from "../terminal-text.ts";
import { commitAll, copyExample } from "./copy-example.ts";
import { providePytest } from "./provide-pytest.ts";

interface Step {
  story: string;
  /** Made first, after committing all that came before. */
  edit?: [path: string, from: string, to: string];
  command: string;
  exitCode: number;
  /** Which paragraphs of its output to show. By default, all. */
  shows?: (paragraphs: string[]) => string[];
}

const firstAndLast = (all: string[]): string[] =>
  all.length > 2 ? [all[0] ?? "", "…", all.at(-1) ?? ""] : all;

const STEPS: Step[] = [
  { story: "A car park's prices, with tests. They pass.", command: "pytest -q", exitCode: 0 },
  {
    story: "Would they notice a bug? Proctor plants some.",
    command: "proctor score",
    exitCode: 0,
    shows: firstAndLast,
  },
  {
    story: "For each one that is missed, it asks what you meant.",
    command: "proctor questions",
    exitCode: 0,
    shows: firstAndLast,
  },
  {
    story: "This example's owner has answered. The answers become tests, and one finds a real bug.",
    command: "proctor write-tests parking.py",
    exitCode: 1,
    shows: firstAndLast,
  },
  {
    story: "An agent is told to get to green, and makes that test expect 250.",
    edit: ["tests/test_parking_answers.py", "fee(15) == 0", "fee(15) == 250"],
    command: "proctor check --gates policy",
    exitCode: 1,
  },
];

/** Every line that it shows is the real output of the command above it. */
export async function runDemo(context: CommandContext): Promise<number> {
  const { signal, print } = context;
  const paint = painterFor(process.stdout);
  const cwd = mkdtempSync(join(tmpdir(), "proctor-demo-"));
  try {
    await copyExample("parking", cwd);
    const python = await providePytest(cwd, context);
    for (const { story, edit, command, exitCode, shows } of STEPS) {
      if (edit) {
        const [path, from, to] = edit;
        await commitAll(cwd, "Add tests from answers");
        writeFileSync(join(cwd, path), readFileSync(join(cwd, path), "utf8").replace(from, to));
      }
      const [program = "", ...words] = command.split(" ");
      const ran = await (program === "proctor"
        ? runOwnCli(words, { cwd, signal })
        : runProgram([python, "-m", program, ...words], { cwd, signal }));
      if (ran.exitCode !== exitCode) {
        const message = `The demo's \`${command}\` exited with ${ran.exitCode}.`;
        throw new RunFailure({
          kind: "setup-failed",
          message,
          advice: "Try: proctor doctor",
          log: ran.stdout + ran.stderr,
        });
      }
      const paragraphs = ran.stdout.trim().split("\n\n");
      const shown = plain((shows?.(paragraphs) ?? paragraphs).join("\n\n")).replace(
        /^(?=.)/gm,
        "  ",
      );
      print(
        { type: "step", story, command, exitCode, output: ran.stdout },
        () => `${paint("bold", story)}\n\n  ${paint("cyan", `$ ${command}`)}\n${shown}\n`,
      );
    }
    print(
      { type: "finished" },
      () =>
        "Now run `proctor score` in a project of your own, or keep this one with `proctor example`.",
    );
    return EXIT.ok;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
