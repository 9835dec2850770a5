import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { injectedPath } from "../injected-path.ts";
import { nodeCommand } from "../javascript/node-command.ts";
import {
  type Channel,
  type ConnectedProcess,
  startConnectedProcess,
} from "../processes/connected-process.ts";
import { brokenRun, requestRun } from "../processes/request-run.ts";
import type { RunRequest } from "../protocol.ts";
import type {
  Command,
  ProjectCopy,
  RunResult,
  Site,
  Started,
  TypeCheck,
  WarmRunner,
} from "../runner.ts";
import { type JestCall, warmArguments } from "./jest-call.ts";
import type {
  Aftermath,
  CheckAnswer,
  CheckedFile,
  HostHello,
  HostRequest,
  JestSettings,
} from "./messages.ts";

const RESTART_MS = 120_000;
/** A group's usual times leave out transforming its files, which each host does once. */
const FIRST_LOAD_MS = 120_000;
const TEARDOWN_MS = 10_000;

/** What runs with no fault showed. A project's runners share it, since each sees only some files. */
export interface Learned {
  checked: CheckedFile[];
  /** Groups that leave a timer or a server alive anyway. */
  lingering: Set<string>;
}

interface Host {
  channel: Channel;
  started: HostHello;
  /** How much of `Learned.checked` it has been sent. */
  told: number;
  loadedGroups: Set<string>;
  worn: boolean;
}

/** The host is Jest's own process. It holds one test file at a time, in that file's environment. */
export class WarmJest implements WarmRunner {
  readonly #command: Command;
  readonly #socket: string;
  readonly #learned: Learned;
  #process: ConnectedProcess | undefined;
  #host: Host | undefined;

  constructor(
    packageFolder: string,
    call: JestCall,
    copy: ProjectCopy,
    sites: readonly Site[],
    learned: Learned,
  ) {
    const { scratch, root, originalRoot } = copy;
    this.#socket = join(scratch, "s");
    const settings: JestSettings = {
      packageFolder,
      socket: this.#socket,
      scratch,
      root,
      originalRoot,
      instrumented: [...new Set(sites.map((site) => site.file))],
      args: warmArguments(call, copy),
    };
    const settingsFile = join(scratch, "jest.json");
    writeFileSync(settingsFile, JSON.stringify(settings));
    const env = { ...call.env, PROCTOR_JEST: settingsFile };
    this.#command = nodeCommand(copy, [...call.nodeArgs, injectedPath("jest-host.mjs")], env);
    this.#learned = learned;
  }

  get isStarted(): boolean {
    return this.#host !== undefined;
  }

  async start(quietMs: number): Promise<Started> {
    if (this.#host) return this.#host.started;
    this.#process = startConnectedProcess(this.#command, this.#socket);
    const channel = await this.#process.accept(quietMs);
    if (typeof channel === "string") return this.#abandon(channel);
    const started = await channel.receive<HostHello>(quietMs);
    if (typeof started === "string") return this.#abandon(started);
    this.#host = { channel, started, told: 0, loadedGroups: new Set(), worn: false };
    return started;
  }

  async run(request: RunRequest, quietMs: number): Promise<RunResult> {
    if (this.#host?.worn && request.reload) {
      await this.close();
      await this.start(RESTART_MS);
    }
    const result = await this.#request(request, quietMs);
    if (!result.lingers || !this.#mayBeFaultsDoing(request, result)) return result;
    if ((await this.#request({ ...request, fault: null }, quietMs)).lingers) return result;
    // Whether Jest then hangs, fails or passes depends on timing and on its workers.
    await this.close();
    return brokenRun("closed");
  }

  async checkTypes(file: string, text: string, quietMs: number): Promise<TypeCheck> {
    const host = this.#host;
    if (!host) return "unknown";
    const checked = this.#learned.checked.slice(host.told);
    host.told += checked.length;
    host.channel.send({ type: "check", file, text, checked } satisfies HostRequest);
    const answer = await host.channel.receive<CheckAnswer>(quietMs);
    if (typeof answer === "string") return this.#abandon("unknown");
    return answer.error === null ? "accepted" : { error: answer.error };
  }

  /** A new environment leaves Node's own modules and open sockets as they were; a new process does not. */
  forget(): Promise<void> {
    return this.close();
  }

  output(): string {
    return this.#process?.output() ?? "";
  }

  /** Lets the project's global teardown run, which may have containers or servers to stop. */
  async close(): Promise<void> {
    this.#host?.channel.send({ type: "close" } satisfies HostRequest);
    await this.#host?.channel.receive(TEARDOWN_MS);
    await this.kill();
  }

  async kill(): Promise<void> {
    await this.#abandon("closed");
  }

  async #request(request: RunRequest, quietMs: number): Promise<RunResult & Partial<Aftermath>> {
    const host = this.#host;
    if (!host) return brokenRun("closed");
    const spareMs = request.record || host.loadedGroups.has(request.group) ? 0 : FIRST_LOAD_MS;
    const result: RunResult & Partial<Aftermath> = await requestRun(
      host.channel,
      request,
      quietMs + spareMs,
    );
    if (result.failures.length === 0) host.loadedGroups.add(request.group);
    host.worn ||= result.worn ?? false;
    this.#learned.checked.push(...(result.checked ?? []));
    // Without `reload`, it may be what an earlier fault left.
    if (result.lingers && request.reload && !request.fault)
      this.#learned.lingering.add(request.group);
    if (result.ending === "deadline" || result.ending === "crashed") await this.kill();
    return result;
  }

  #mayBeFaultsDoing({ group, reload }: RunRequest, { ending, failures }: RunResult): boolean {
    const passed = ending === "finished" && failures.length === 0;
    return passed && reload && !this.#learned.lingering.has(group);
  }

  async #abandon<const Cause>(cause: Cause): Promise<Cause> {
    this.#host = undefined;
    await this.#process?.end();
    return cause;
  }
}
