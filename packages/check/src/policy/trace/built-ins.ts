import type { Site } from "../code/site.ts";
import { itemsOf } from "../terms/fold.ts";
import { dotted, nameOf, textOf } from "../terms/inspect.ts";
import { type Member, NO_NAMES, type Term, dict, list, lit, op } from "../terms/term.ts";
import { chainPromise } from "./errors.ts";
import { loopOver } from "./loops.ts";
import type { Arguments, Machine } from "./machine.ts";
import { readMember } from "./members.ts";
import { importModule } from "./modules.ts";
import { settle } from "./promises.ts";

/** The languages' own functions that shape a test's tables and its order. Undefined for any other. */
export function callBuiltIn(
  machine: Machine,
  callee: Term,
  given: Arguments,
  site: Site,
): Term | undefined {
  const [first] = given.args;
  if (callee.kind === "ref" && callee.from === undefined) {
    const from = nameOf(callee) === "require" ? textOf(first) : undefined;
    if (from !== undefined) return importModule(machine, from, site.file);
    const attribute =
      nameOf(callee) === "getattr" && given.args.length === 2 && textOf(given.args[1]);
    if (first && attribute) return readMember(machine, first, attribute, site);
    return site.file.isPython ? pythonFunction(nameOf(callee), given) : undefined;
  }
  if (callee.kind !== "member") return undefined;
  if (callee.object.kind === "ref" && first) {
    const name = dotted(callee);
    if (name === "Object.freeze") return first;
    if (name.startsWith("Object.")) return viewOf(first, callee.name);
    const items = name === "Promise.all" ? itemsOf(first) : undefined;
    if (items) return list(items.map((item) => settle(machine, item)));
  }
  return method(machine, callee, given, site);
}

function method(
  machine: Machine,
  callee: Member,
  { args }: Arguments,
  site: Site,
): Term | undefined {
  const { object, name } = callee;
  const [first] = args;
  if (!first) return viewOf(object, name);
  if (site.file.isPython) return undefined;
  if (/^(then|catch|finally)$/.test(name)) return chainPromise(machine, callee, args, site);
  if (first.kind !== "closure" || !/^(forEach|map)$/.test(name)) return undefined;
  const mapped = loopOver(machine, object, site, (item, index) => {
    const given = [item, index === undefined ? op("index", [object]) : lit(index)];
    return machine.apply(first, { args: given, named: NO_NAMES }, site);
  });
  return name === "map" ? mapped : lit(undefined);
}

function viewOf(source: Term, name: string): Term | undefined {
  const items = itemsOf(source);
  if (!items || (source.kind === "dict" && source.entries.has("..."))) return undefined;
  const pairs: [Term, Term][] =
    source.kind === "dict"
      ? [...source.entries].map(([key, value]) => [lit(key), value])
      : items.map((item, index) => [lit(index), item]);
  if (name === "entries" || name === "items") return list(pairs.map((pair) => list(pair)));
  if (name === "values") return list(pairs.map(([, value]) => value));
  return name === "keys" ? list(pairs.map(([key]) => key)) : undefined;
}

function pythonFunction(name: string, { args, named }: Arguments): Term | undefined {
  if (name === "dict" && args.length === 0) return dict(named);
  const lists = args.map(itemsOf);
  const [first] = lists;
  if (!first || lists.includes(undefined) || named.size > 0) return undefined;
  if (name === "enumerate") return list(first.map((item, index) => list([lit(index), item])));
  if (name === "zip") {
    const rows = first.map((_, index) => lists.flatMap((items) => items?.[index] ?? []));
    return list(rows.filter((row) => row.length === lists.length).map((row) => list(row)));
  }
  const [source] = args;
  const isUntouched = source?.kind === "list" && !source.exposure;
  return isUntouched && /^(list|tuple)$/.test(name) ? list(first) : undefined;
}
