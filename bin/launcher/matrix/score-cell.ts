import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { CLI_BUNDLE } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";
import type { Cell } from "./cells.ts";
import { type Report, compareReport } from "./compare-report.ts";
import { installNodePackages, installProgram, installPytest } from "./install-versions.ts";

/** Scores a copy of the cell's fixture, and returns what differs from its verdicts.json. */
export async function scoreCell(supervisor: Supervisor, cell: Cell): Promise<string[]> {
  const { needs, node } = cell;
  const [link, installed] =
    "python" in needs
      ? [".venv", await installPytest(supervisor, needs.python, needs.pytest)]
      : ["node_modules", await installNodePackages(supervisor, needs.packages)];
  const programs = node && (await installProgram(supervisor, "nodejs", node));
  const env = {
    ...process.env,
    PATH: [programs, process.env.PATH].filter(Boolean).join(delimiter),
  };

  const cwd = mkdtempSync(join(tmpdir(), "proctor-matrix-"));
  const read = (file: string): unknown => JSON.parse(readFileSync(join(cwd, file), "utf8"));
  try {
    cpSync(join(import.meta.dirname, "fixtures", cell.fixture), cwd, { recursive: true });
    symlinkSync(installed, join(cwd, link));
    const score = ["node", CLI_BUNDLE, "score", "src", "--workers=1", "--report=report.json"];
    await supervisor.run("proctor score", score, { cwd, env });
    const known = read("verdicts.json") as Record<string, string>;
    return compareReport(read("report.json") as Report, cell.runner, known);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
