import { posix } from "node:path";
import type { SourceFile, Statement } from "../code/code.ts";
import { submodule } from "../code/lower-python.ts";
import { type Namespace, type Ref, type Scope, type Term, ref } from "../terms/term.ts";
import { type Machine, OUTERMOST, inContext } from "./machine.ts";
import { setVariable } from "./variables.ts";

/** A file of test code, read once. What it does on being imported belongs to no one test. */
export function moduleScope(machine: Machine, path: string): Scope | undefined {
  const code = machine.program.files.get(path);
  if (!code || machine.modules.has(path)) return machine.modules.get(path);
  const scope: Scope = { variables: new Map(), file: code };
  machine.modules.set(path, scope);
  const { frame, steps, undo } = machine;
  const own = machine.isCollecting ? { steps } : { steps: [] };
  Object.assign(machine, { ...own, undo: [], frame: { exits: [], caller: frame } });
  inContext(machine, OUTERMOST, () => machine.run(code.body, scope));
  Object.assign(machine, { frame, steps, undo });
  return scope;
}

export function importModule(
  machine: Machine,
  from: string,
  importer: SourceFile,
): Namespace | Ref {
  const file = machine.program.resolve(from, importer.path);
  const scope = file === undefined ? undefined : moduleScope(machine, file);
  if (scope) return { kind: "namespace", key: `$${file}`, scope, from };
  const name = from.replace(/^node:/, "").replace(/^assert\/strict$/, "assert");
  const words = importer.isPython ? from.split(".").filter(Boolean) : [posix.basename(name)];
  return ref(words.length > 0 ? words : [from], { from, file, isModule: true });
}

export function importName(
  machine: Machine,
  module: Namespace | Ref,
  name: string,
  importer: SourceFile,
): Term {
  const own = module.kind === "namespace" ? module.scope.variables.get(name)?.value : undefined;
  if (own) return own;
  const inner = submodule(module.from ?? "", name);
  if (importer.isPython && machine.program.resolve(inner, importer.path))
    return importModule(machine, inner, importer);
  if (module.kind === "namespace") return ref([name]);
  const words = importer.isPython ? [...module.words, name] : [name];
  return ref(words, { from: module.from, file: module.file });
}

export function runImport(
  machine: Machine,
  { from, name, as }: Statement & { type: "import" },
  scope: Scope,
): void {
  const module = importModule(machine, from, scope.file);
  if (as === undefined) {
    if (module.kind === "namespace")
      for (const [each, { value }] of module.scope.variables)
        setVariable(machine, scope, each, value);
  } else if (name === "*") setVariable(machine, scope, as, module);
  else {
    const isNamedHere = name === "default" && module.kind === "ref";
    setVariable(
      machine,
      scope,
      as,
      importName(machine, module, isNamedHere ? as : name, scope.file),
    );
  }
}
