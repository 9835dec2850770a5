import { hash } from "node:crypto";
import type { ClassCode, FunctionCode, Scalar, SourceFile, Span } from "../code/code.ts";
import type { Site } from "../code/site.ts";

/**
 * A value as the way it was made, with variables and helpers written out. Two terms with one `key`
 * are made alike, whatever the names and the layout of the code that made them.
 */
export type Term = Literal | Regex | Ref | List | Dict | Member | Call | Op | Defined;
export type Defined = Closure | Class | Instance | Namespace | Native;

interface Keyed<Kind> {
  kind: Kind;
  key: string;
}

export interface Literal extends Keyed<"literal"> {
  value: Scalar;
  site?: Site;
  /** Where it was read from, if unseen code could have put something else there. */
  origin?: Term;
}

export interface Regex extends Keyed<"regex"> {
  source: string;
  flags: string;
}

/** Something that test code does not define: the product's, a library's, or a runner's fixture. */
export interface Ref extends Keyed<"ref"> {
  /** Its dotted name. The key is only the last word, so that the style of import does not matter. */
  words: string[];
  /** The import that it came from, and the repository's file that this names. */
  from?: string;
  file?: string;
  isModule?: boolean;
  /** No import, definition or parameter gives the name. */
  isUnbound?: boolean;
}

/** `shared` once unseen code has had it, and `altered` once it has certainly been written to. */
export type Exposure = "shared" | "altered";

export interface List extends Keyed<"list"> {
  items: Term[];
  isTuple?: boolean;
  exposure?: Exposure;
}

export interface Dict extends Keyed<"dict"> {
  entries: ReadonlyMap<string, Term>;
  exposure?: Exposure;
}

export interface Member extends Keyed<"member"> {
  object: Term;
  name: string;
}

export interface Call extends Keyed<"call"> {
  callee: Term;
  args: Term[];
  named: ReadonlyMap<string, Term>;
}

export interface Op extends Keyed<"op"> {
  op: string;
  args: Term[];
}

export interface Scope {
  /** `depth` is how many conditions stood around the variable's first assignment. */
  variables: Map<string, { value: Term; depth: number }>;
  parent?: Scope;
  file: SourceFile;
  /** A class's body, whose names its methods do not see. */
  isClass?: boolean;
}

export interface Decorator {
  term: Term;
  site: Site;
}

export interface Closure extends Keyed<"closure"> {
  code: FunctionCode & Span;
  scope: Scope;
  decorators: Decorator[];
  /** The object that a method was taken from, and the class that defines it. */
  self?: Term;
  owner?: Class;
}

export interface Class extends Keyed<"class"> {
  code: ClassCode & Span;
  scope: Scope;
  bases: Term[];
  decorators: Decorator[];
}

export interface Instance extends Keyed<"instance"> {
  of: Class;
  fields: Scope;
  args: Term[];
  exposure?: Exposure;
  /** The same object, as `super` shows it. */
  isSuper?: boolean;
}

export interface Namespace extends Keyed<"namespace"> {
  scope: Scope;
  from: string;
}

/** A function that the runner gives to test code, such as a fixture's `use`. */
export interface Native extends Keyed<"native"> {
  call(args: Term[]): Term;
}

const LONGEST_KEY = 100;
const MOST_ALTERNATIVES = 8;
export const NO_NAMES: ReadonlyMap<string, Term> = new Map();

/** Long keys are hashed, so that a value built from itself again and again stays small. */
export function shortKey(key: string): string {
  return key.length > LONGEST_KEY ? hash("sha256", key, "base64url").slice(0, 24) : key;
}

const keys = (terms: readonly Term[]): string => terms.map(({ key }) => key).join(",");
const namedKeys = (terms: ReadonlyMap<string, Term>): string =>
  [...terms]
    .map(([name, { key }]) => `${JSON.stringify(name)}:${key}`)
    .sort()
    .join(",");

export function lit(value: Scalar, site?: Site): Literal {
  const key = shortKey(typeof value === "string" ? JSON.stringify(value) : String(value));
  return { kind: "literal", key, value, site };
}

export const NOTHING = lit(undefined);

export function regex(source: string, flags: string): Regex {
  return { kind: "regex", key: shortKey(`/${source}/${flags}`), source, flags };
}

export function ref(words: string[], origin: Omit<Ref, "kind" | "key" | "words"> = {}): Ref {
  return { kind: "ref", key: `$${words.at(-1)}`, words, ...origin };
}

export function list(items: Term[], isTuple?: boolean): List {
  return { kind: "list", key: shortKey(`[${keys(items)}]`), items, isTuple };
}

export function dict(entries: ReadonlyMap<string, Term>): Dict {
  return { kind: "dict", key: shortKey(`{${namedKeys(entries)}}`), entries };
}

export function member(object: Term, name: string): Member {
  return { kind: "member", key: shortKey(`${object.key}.${name}`), object, name };
}

export function call(callee: Term, args: Term[], named = NO_NAMES): Call {
  const key = shortKey(
    `${callee.key}(${keys(args)}${named.size > 0 ? `;${namedKeys(named)}` : ""})`,
  );
  return { kind: "call", key, callee, args, named };
}

export function op(name: string, args: Term[]): Op {
  return { kind: "op", key: shortKey(`<${name} ${keys(args)}>`), op: name, args };
}

/** One of several values, where a condition that policy cannot decide chooses. */
export function either(terms: readonly Term[]): Term {
  const all = terms.flatMap((it) => (it.kind === "op" && it.op === "either" ? it.args : [it]));
  const distinct = new Map(all.map((term) => [term.key, term]));
  if (distinct.size > 1) distinct.delete(NOTHING.key);
  const [first = NOTHING, ...others] = [...distinct.values()].slice(0, MOST_ALTERNATIVES);
  return others.length > 0 ? op("either", [first, ...others]) : first;
}
