import { join } from "node:path";
import { injectedPath } from "../injected-path.ts";

/**
 * The text that ends a file with faults compiled in. It declares `__proctorFault(site)`,
 * `__proctorLoop()` and `__proctorValue(value)`, all hoisted, so they work even in the middle of a circular import.
 * In a process that a test started there is no switchboard yet, and one is loaded.
 */
export function switchboardFooter(scratch: string): string {
  const child = JSON.stringify(injectedPath("child-switchboard.cjs"));
  const folder = JSON.stringify(join(scratch, "switchboard"));
  return `
;var __proctorBoard;
function __proctorFind() {
  return (__proctorBoard =
    globalThis.__proctor__ ||
    globalThis["process"].getBuiltinModule("module").createRequire(${child})(${child}).open(${folder}));
}
function __proctorFault(site) { return (__proctorBoard || __proctorFind()).isOn(site); }
function __proctorValue(value) { return value; }
function __proctorLoop() { (__proctorBoard || __proctorFind()).step(); }
`;
}
