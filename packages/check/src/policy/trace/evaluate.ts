import type { Expression } from "../code/code.ts";
import { fold, joined, negated } from "../terms/fold.ts";
import { truthOf } from "../terms/inspect.ts";
import { NOTHING, type Scope, type Term, dict, lit, op, ref, regex } from "../terms/term.ts";
import { addEntry, argumentsOf, spreadOut } from "./arguments.ts";
import { bind } from "./bind.ts";
import { defineClass, defineFunction } from "./definitions.ts";
import { loopOver } from "./loops.ts";
import { type Machine, guarded, siteIn } from "./machine.ts";
import { keyName, readMember } from "./members.ts";
import { settle } from "./promises.ts";
import { lookUp, scopeIn } from "./variables.ts";

export function evaluate(machine: Machine, code: Expression, scope: Scope): Term {
  machine.fuel -= 1;
  const inner = (part: Expression): Term => evaluate(machine, part, scope);
  switch (code.type) {
    case "literal":
      return lit(code.value, siteIn(scope, code));
    case "regex":
      return regex(code.source, code.flags);
    case "name":
      return lookUp(scope, code.name) ?? ref([code.name], { isUnbound: true });
    case "list":
      return joined(spreadOut(machine, code.items, scope), code.isTuple);
    case "dict": {
      const entries = new Map<string, Term>();
      for (const { key, value } of code.entries)
        addEntry(entries, key && keyName(inner(key)), inner(value));
      return dict(entries);
    }
    case "spread":
      return op("spread", [inner(code.value)]);
    case "member":
      return readMember(machine, inner(code.object), keyName(inner(code.key)), siteIn(scope, code));
    case "call":
      return machine.apply(
        inner(code.callee),
        argumentsOf(machine, code, scope),
        siteIn(scope, code),
      );
    case "op":
      return /^(and|or|\?\?)$/.test(code.op)
        ? shortCircuit(machine, code, scope)
        : fold(code.op, code.args.map(inner));
    case "choice":
      return choose(machine, code, scope);
    case "await":
      return settle(machine, inner(code.value));
    case "yield":
      machine.frame.onYield?.(inner(code.value));
      return NOTHING;
    case "assign": {
      const value = inner(code.value);
      bind(machine, code.target, value, scope, code.declares);
      return value;
    }
    case "each":
      return loopOver(machine, inner(code.source), siteIn(scope, code), (item) => {
        const own = scopeIn(scope);
        bind(machine, code.target, item, own);
        return evaluate(machine, code.body, own);
      });
    case "function":
      return defineFunction(machine, code, scope);
    default:
      return defineClass(machine, code, scope);
  }
}

function shortCircuit(machine: Machine, code: Expression & { type: "op" }, scope: Scope): Term {
  const [first, ...others] = code.args;
  return others.reduce(
    (left, right) => {
      const read = (): Term => evaluate(machine, right, scope);
      const truth = truthOf(left);
      if (truth === undefined) {
        const term = code.op === "and" ? left : negated(left);
        return fold(code.op, [
          left,
          guarded(machine, { kind: "if", term, site: siteIn(scope, code) }, read),
        ]);
      }
      return code.op !== "??" && truth === (code.op === "or")
        ? left
        : fold(code.op, [left, read()]);
    },
    first ? evaluate(machine, first, scope) : NOTHING,
  );
}

function choose(machine: Machine, code: Expression & { type: "choice" }, scope: Scope): Term {
  const test = evaluate(machine, code.test, scope);
  const truth = truthOf(test);
  if (truth !== undefined) return evaluate(machine, truth ? code.yes : code.no, scope);
  const site = siteIn(scope, code);
  const branch = (term: Term, part: Expression): Term =>
    guarded(machine, { kind: "if", term, site }, () => evaluate(machine, part, scope));
  return op("?", [test, branch(test, code.yes), branch(negated(test), code.no)]);
}
