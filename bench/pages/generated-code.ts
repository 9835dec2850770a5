import type { Mutant, ReportFile, ScoreReport } from "../../packages/core/src/index.ts";
import { reportOf } from "../../packages/platform/src/testing/reports.ts";
import { digest } from "../measure/statistics.ts";

const FILES = 400;
const FAULTS_A_FILE = 250;
const FOLDERS = ["accounts", "billing", "catalog", "orders", "search", "shipping", "stock", "tax"];
const EDITS = [
  { mutatorName: "EqualityOperator", from: ">=", to: ">" },
  { mutatorName: "ArithmeticOperator", from: "+", to: "-" },
  { mutatorName: "ArithmeticOperator", from: "*", to: "/" },
] as const;

/** A function with one fault in it. */
interface Unit {
  number: number;
  missed: boolean;
}

/** A Python project and its verdicts, which change a commit at a time and the same way each time. */
export class GeneratedCode {
  readonly #files = new Map<string, Unit[]>();
  #units = 0;

  constructor() {
    for (let index = 0; index < FILES; index += 1) {
      // From 18% to 80% of a file's faults are missed.
      const share = 0.18 + (0.62 * index) / FILES;
      const units = Array.from({ length: FAULTS_A_FILE }, (_, at) =>
        this.#unit(at < share * FAULTS_A_FILE),
      );
      this.#files.set(`src/${FOLDERS[index % FOLDERS.length]}/rules_${index}.py`, units);
    }
  }

  /**
   * Changes one file, and returns its path. Missed faults are added, caught and removed, and in
   * every tenth commit one that was caught is missed again.
   */
  commit(number: number): string {
    const [path = "", units = []] = [...this.#files][(number * 37) % FILES] ?? [];
    const missed = units.filter((unit) => unit.missed);
    const regressed = number % 10 === 0 && units.find((unit) => !unit.missed);
    if (regressed) regressed.missed = true;
    const catching = 2 + Math.round(2 * Math.sin(number / 40));
    for (const unit of missed.slice(0, catching)) unit.missed = false;
    const removed = missed.at(-1);
    const added = Array.from({ length: 16 }, (_, at) => this.#unit(at < 2 + (number % 6)));
    this.#files.set(path, [...units.filter((unit) => unit !== removed), ...added]);
    return path;
  }

  file(path: string): ReportFile {
    const units = this.#files.get(path) ?? [];
    const parts = units.map((unit, index) => codeOf(unit, 4 * index + 2));
    return {
      language: "python",
      source: parts.map(({ source }) => source).join("\n\n"),
      mutants: parts.map(({ mutant }) => mutant),
    };
  }

  /** Of the whole project, or of one file. */
  report(only?: string): ScoreReport {
    const paths = only ? [only] : [...this.#files.keys()];
    const tests = Array.from({ length: 2000 }, (_, id) => ({ id: `${id}`, name: `test_${id}` }));
    return {
      ...reportOf({}, { wholeRepository: !only }),
      files: Object.fromEntries(paths.map((path) => [path, this.file(path)])),
      testFiles: { "tests/test_rules.py": { tests } },
    };
  }

  #unit(missed: boolean): Unit {
    this.#units += 1;
    return { number: this.#units, missed };
  }
}

function codeOf({ number, missed }: Unit, line: number): { source: string; mutant: Mutant } {
  const { mutatorName, from, to } = EDITS[number % EDITS.length] ?? EDITS[0];
  const enclosing = `${number % 4 === 0 ? "_" : ""}rule_${number}`;
  const lead = "    return total ";
  const column = lead.length + 1;
  const test = [String(number % 2000)];
  return {
    source: `def ${enclosing}(total):\n${lead}${from} ${number}\n`,
    mutant: {
      id: digest(number),
      mutatorName,
      location: { start: { line, column }, end: { line, column: column + from.length } },
      replacement: to,
      description: `Changed \`total ${from} ${number}\` to \`total ${to} ${number}\`.`,
      enclosing,
      ...(missed ? { status: "Survived", coveredBy: test } : { status: "Killed", killedBy: test }),
    },
  };
}
