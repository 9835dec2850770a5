import { createRequire } from "node:module";

/** Test runners and Node keep state of their own under these names. */
const NOT_THE_PROJECTS = /^(__vitest|__VITEST|__proctor|_events|_exiting$|exitCode$)/;
const LISTENED_EVENTS = ["uncaughtException", "unhandledRejection", "exit", "SIGINT", "SIGTERM"];

/** Returns a function that puts back what tests commonly change for the whole process. */
export function rememberGlobals(): () => void {
  const builtin = createRequire(process.execPath);
  const modules = ["fs", "fs/promises", "os", "path", "child_process"];
  const objects = [
    [globalThis, process, console, Math, Date, JSON],
    [Object.prototype, Array.prototype, String.prototype],
    modules.map((name) => builtin(`node:${name}`) as object),
  ].flatMap((kind: object[]) => kind);
  const restorers = [
    ...objects.map(rememberProperties),
    rememberEnvironment(),
    rememberListeners(),
  ];
  const folder = process.cwd();
  return () => {
    for (const restore of restorers) restore();
    if (process.cwd() !== folder) process.chdir(folder);
  };
}

function rememberProperties(object: object): () => void {
  const names = (): string[] =>
    Object.getOwnPropertyNames(object).filter((name) => !NOT_THE_PROJECTS.test(name));
  const before = new Map(
    names().map((name) => [name, Object.getOwnPropertyDescriptor(object, name)]),
  );
  return () => {
    for (const name of names()) if (!before.has(name)) Reflect.deleteProperty(object, name);
    for (const [name, was] of before) {
      const now = Object.getOwnPropertyDescriptor(object, name);
      // oxlint-disable-next-line typescript/unbound-method -- compared, never called
      const same = now && Object.is(now.value, was?.value) && now.get === was?.get;
      if (was && !same) Reflect.defineProperty(object, name, was);
    }
  };
}

function rememberEnvironment(): () => void {
  const before = { ...process.env };
  return () => {
    for (const name of Object.keys(process.env)) if (!(name in before)) delete process.env[name];
    for (const [name, value] of Object.entries(before)) {
      if (process.env[name] !== value) process.env[name] = value;
    }
  };
}

function rememberListeners(): () => void {
  const emitter: NodeJS.EventEmitter = process;
  const before = new Set(LISTENED_EVENTS.flatMap((event) => emitter.listeners(event)));
  return () => {
    for (const event of LISTENED_EVENTS) {
      for (const listener of emitter.listeners(event)) {
        if (!before.has(listener)) emitter.off(event, listener as () => void);
      }
    }
  };
}
