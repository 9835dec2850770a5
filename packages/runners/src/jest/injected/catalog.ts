import { relative } from "node:path";
import type { Switchboard } from "../../javascript/injected/switchboard.ts";
import type { Context, GlobalConfig, TestFile } from "./jest-internals.ts";
import { type Blueprint, JestProject } from "./jest-project.ts";
import { fromCore } from "./project-jest.ts";

/** The test files that Jest found, each a group, and their projects, opened when first needed. */
export class Catalog {
  /** Sites that ran outside any environment: in the config, the global set-up or an environment's class. */
  readonly reachedEarly: Set<number>;

  readonly #globalConfig: GlobalConfig;
  readonly #board: Switchboard;
  readonly #files = new Map<string, TestFile>();
  readonly #projects = new Map<Context, JestProject>();
  readonly #blueprints = new Map<string, Blueprint>();

  /** `board` has been recording since the process began. */
  constructor(files: readonly TestFile[], globalConfig: GlobalConfig, board: Switchboard) {
    this.#globalConfig = globalConfig;
    this.#board = board;
    this.reachedEarly = new Set(board.takeReached());
    for (const file of files) {
      const { runner, testRunner, displayName } = file.context.config;
      if (runner !== fromCore.resolve("jest-runner") || !testRunner.includes("jest-circus"))
        throw new Error("This project's custom runner cannot be kept warm.");
      const name = [relative(process.cwd(), file.path), displayName?.name].filter(Boolean);
      let group = name.join(" in ");
      // Projects need no names, and may run the same file.
      for (let twin = 2; this.#files.has(group); twin += 1) group = `${name.join(" in ")} ${twin}`;
      this.#files.set(group, file);
    }
  }

  get groups(): string[] {
    return [...this.#files.keys()].sort();
  }

  openProjects(): Iterable<JestProject> {
    return this.#projects.values();
  }

  async project(group: string): Promise<JestProject> {
    const { context } = this.#file(group);
    const project =
      this.#projects.get(context) ?? (await JestProject.open(context, this.#globalConfig));
    this.#projects.set(context, project);
    return project;
  }

  /** Call between runs. */
  async blueprint(group: string): Promise<Blueprint> {
    const known = this.#blueprints.get(group);
    if (known) return known;
    this.#board.begin(undefined, undefined, true);
    const blueprint = await (await this.project(group)).blueprint(this.#file(group).path);
    for (const site of this.#board.takeReached()) this.reachedEarly.add(site);
    this.#blueprints.set(group, blueprint);
    return blueprint;
  }

  #file(group: string): TestFile {
    const file = this.#files.get(group);
    if (!file) throw new Error(`Jest no longer finds ${group}.`);
    return file;
  }
}
