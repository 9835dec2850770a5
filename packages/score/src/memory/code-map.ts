import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { firstIndex } from "@proctor/core";
import type { Fault, Span } from "../faults/fault.ts";
import type { Workbench } from "../lanes/workbench.ts";
import { NameIndex, moduleWords } from "./name-index.ts";
import { type Registration, routeIn } from "./registrations.ts";
import { type Statement, outlineOf, wordsIn } from "./statements.ts";

const COMMENT = "\0";

/** A function's body, or a top-level statement without the bodies in it. */
export interface Unit {
  hash: Uint32Array;
  isBody: boolean;
  /** The statements that it names. A body also rests on the one that holds it. */
  uses: Unit[];
}

/**
 * A suite's source, cut into units. Running a test shows which bodies it uses. What it uses of the
 * rest is told by names: a name means its own file's statement if there is one, and else another file's.
 */
export class CodeMap {
  /** Statements that any test may rest on: those that bind no name, or none that the source uses. */
  readonly ambient: Unit[] = [];
  /** Those that no source names. */
  readonly registrations: Registration[] = [];
  /** The rest, which may be no more than decorated. */
  readonly namedRegistrations: Registration[] = [];
  /** The files that it holds. */
  readonly paths = new Set<string>();
  readonly #byFault = new Map<Fault, Unit>();
  readonly #byName = new NameIndex<Unit>();
  readonly #all: Unit[] = [];
  readonly #registered = new Map<string, Registration[]>();
  readonly #importedWords = new Set<string>();

  static async of({ tree, projects, files }: Workbench): Promise<CodeMap> {
    const map = new CodeMap();
    const links: (() => void)[] = [];
    const named: Unit[] = [];
    for (const path of projects.flatMap(({ sources }) => sources)) {
      const file = files.get(path);
      const text = file?.source.text ?? readFileSync(join(tree.root, path), "utf8");
      const outline = await outlineOf(path, text);
      if (!outline) continue;
      map.paths.add(path);
      const faults = file?.faults.filter(({ skipReason }) => !skipReason) ?? [];
      const code = blankOut(text, outline.comments, 0, COMMENT);
      links.push(map.#addFile(path, code, outline.statements, faults, named));
    }
    const used = new Set<Unit>();
    for (const link of links) link();
    for (const unit of map.#all) {
      const holder = unit.isBody ? unit.uses[0] : unit;
      for (const other of unit.uses) if (other !== holder) used.add(other);
    }
    map.ambient.push(...named.filter((unit) => !used.has(unit)));
    for (const [path, all] of map.#registered) {
      const unnamed = all.filter(({ holder }) => !used.has(holder));
      map.namedRegistrations.push(...all.filter(({ holder }) => used.has(holder)));
      if (unnamed.length > 0) map.#register(path, unnamed);
    }
    return map;
  }

  /** What is registered takes effect in its order, and only while its file is imported. */
  #register(path: string, registrations: Registration[]): void {
    const fact = (text: string): Unit => ({ hash: hashOf(path, text), isBody: false, uses: [] });
    let before = "";
    for (const { holder } of registrations) {
      holder.uses.push(fact(`after ${before}, ${stampOf([holder])}`));
      before = stampOf([holder]);
    }
    this.registrations.push(...registrations);
    if (moduleWords(path).every((word) => this.#importedWords.has(word)))
      this.ambient.push(fact("is imported"));
  }

  unitOf(fault: Fault | undefined): Unit | undefined {
    return fault && this.#byFault.get(fault);
  }

  /** `hints` are the words of the whole file that the text is in. */
  namedIn(text: string, hints: ReadonlySet<string> = new Set(wordsIn(text))): Unit[] {
    return wordsIn(text).flatMap((word) => this.#byName.find(word, hints));
  }

  /** Returns a function that links the file's units, for once every file has been added. */
  #addFile(
    path: string,
    code: string,
    statements: readonly Statement[],
    faults: readonly Fault[],
    named: Unit[],
  ): () => void {
    const local = new Map<string, Unit[]>();
    const texts = new Map<Unit, { text: string; isImport: boolean }>();
    const faultsIn = ({ start, end }: Span): Fault[] =>
      faults.slice(
        firstIndex(faults, (fault) => fault.start >= start),
        firstIndex(faults, (fault) => fault.start >= end),
      );
    const add = (text: string, holder: Unit | undefined, span: Span, isImport = false): Unit => {
      const unit = {
        hash: hashOf(path, text),
        isBody: holder !== undefined,
        uses: holder ? [holder] : [],
      };
      texts.set(unit, { text, isImport });
      this.#all.push(unit);
      for (const fault of faultsIn(span)) this.#byFault.set(fault, unit);
      return unit;
    };

    for (const statement of statements) {
      const { names, imported, start, end } = statement;
      // Only a body with a fault in it is seen to run.
      const spans = statement.bodies.filter((body) => faultsIn(body).length > 0);
      const text = imported ?? blankOut(code.slice(start, end), spans, start, "");
      const unit = add(text, undefined, statement, imported !== undefined);
      const bodies = spans.map((span) => add(code.slice(span.start, span.end), unit, span));
      for (const name of names) {
        addTo(local, name, unit);
        this.#byName.add(name, path, unit, imported !== undefined);
      }
      if (bodies.length === 0 && !imported) (names.length > 0 ? named : this.ambient).push(unit);
      if (bodies.length > 0 && (names.length === 0 || statement.isDecorated))
        addTo(this.#registered, path, { holder: unit, bodies, route: routeIn(path, text) });
      for (const word of wordsIn(imported ?? "")) this.#importedWords.add(word);
    }

    return () => {
      const hints = new Set(statements.flatMap(({ imported = "" }) => wordsIn(imported)));
      for (const [unit, { text, isImport }] of texts) {
        const meant = (word: string): Unit[] => local.get(word) ?? this.#byName.find(word, hints);
        unit.uses.push(...(isImport ? this.namedIn(text) : wordsIn(text).flatMap(meant)));
      }
    };
  }
}

/** These units, and all that they use. */
export function closureOf(units: Iterable<Unit>): Set<Unit> {
  const found = new Set(units);
  for (const unit of found) for (const next of unit.uses) found.add(next);
  return found;
}

/** A sum, so that it needs no sorting. */
export function stampOf(units: Iterable<Unit>): string {
  const sum = new Uint32Array(4);
  for (const { hash } of units)
    for (let at = 0; at < 4; at += 1) sum[at] = (sum[at] ?? 0) + (hash[at] ?? 0);
  return Buffer.from(sum.buffer).toString("base64url");
}

function hashOf(path: string, text: string): Uint32Array {
  // Other blank lines and spaces may be inside a string.
  const lines = text.split(/\r?\n/).flatMap((line) => {
    if (!line.includes(COMMENT)) return line;
    return line.replaceAll(COMMENT, " ").trimEnd() || [];
  });
  const bytes = createHash("sha256")
    .update([path, ...lines].join("\n"))
    .digest();
  return Uint32Array.from([0, 4, 8, 12], (at) => bytes.readUInt32LE(at));
}

/** `text` starts at `offset`. Each character of a span becomes `filler`. */
function blankOut(text: string, spans: readonly Span[], offset: number, filler: string): string {
  let [result, position] = ["", 0];
  for (const { start, end } of spans) {
    result += text.slice(position, start - offset) + filler.repeat(end - start);
    position = end - offset;
  }
  return result + text.slice(position);
}

function addTo<Item>(lists: Map<string, Item[]>, name: string, item: Item): void {
  const list = lists.get(name) ?? [];
  lists.set(name, list);
  list.push(item);
}
