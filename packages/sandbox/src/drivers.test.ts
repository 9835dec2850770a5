import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bubblewrap, docker, nodePrefix, open, privateFolder } from "./fixtures/open-sandbox.ts";
import { chooseLocalDriver, unsandboxedDriver } from "./index.ts";
import { hasDocker, testDockerSettings } from "./testing/test-docker.ts";

const isLinux = process.platform === "linux";

/** A shell command that lasts, and a way to see from the host whether it still runs. */
function lingerer() {
  const mark = randomUUID();
  const commandLine = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return {
    command: `sh -c 'touch up; sleep 100; :' ${mark} >/dev/null 2>&1 & until [ -e up ]; do sleep 0.02; done`,
    expectGone: () =>
      expect
        .poll(() => readdirSync("/proc").filter((pid) => commandLine(pid).includes(mark)), {
          timeout: 20_000,
        })
        .toEqual([]),
  };
}

const isolating = [
  ...(isLinux ? [{ name: "bubblewrap", driver: bubblewrap, detach: "setsid" }] : []),
  ...(hasDocker ? [{ name: "Docker", driver: docker, detach: "setsid" }] : []),
];
const drivers = [
  { name: "unsandboxed", driver: async () => unsandboxedDriver, detach: "" },
  ...isolating,
];

describe.each(drivers)("the $name driver", ({ name, driver, detach }) => {
  test("gives a command's two streams and its exit code", async () => {
    const { sh } = await open(await driver());
    expect(await sh("echo out é; echo err >&2; exit 7")).toEqual({
      end: "exited",
      exitCode: 7,
      stdout: "out é\n",
      stderr: "err\n",
    });
  });

  test("lets a command answer its input while that is still open", async () => {
    const { sandbox } = await open(await driver());
    const input = new PassThrough();
    let said = "";
    const running = sandbox.run({
      argv: ["/bin/sh", "-c", 'while read -r line; do echo "<$line>"; done; exit 3'],
      cwd: "/",
      env: {},
      input,
      onOutput: (text) => (said += text),
    });
    input.write("one\n");
    await expect.poll(() => said, { timeout: 30_000 }).toBe("<one>\n");
    input.end("two é\n");
    expect(await running).toEqual({ end: "exited", exitCode: 3 });
    expect(said).toBe("<one>\n<two é>\n");
  });

  test("passes arguments as they are", async () => {
    const { run } = await open(await driver());
    expect((await run(["printf", "%s|", "a b", "$HOME", "x=y", "--", ""])).stdout).toBe(
      "a b|$HOME|x=y|--||",
    );
  });

  test("reports a missing program and a killed one as a shell would", async () => {
    const { run, sh } = await open(await driver());
    expect((await run(["no-such-program"])).exitCode).toBe(127);
    expect((await sh("kill -9 $$")).exitCode).toBe(137);
  });

  test("keeps files in mounts, HOME and TMPDIR from one command to the next", async () => {
    const { sh, work } = await open(await driver());
    await sh('echo 1 > a; echo 2 > "$HOME/b"; echo 3 > "$TMPDIR/c"');
    expect((await sh('cat a "$HOME/b" "$TMPDIR/c"')).stdout).toBe("1\n2\n3\n");
    expect(readFileSync(join(work, "a"), "utf8")).toBe("1\n");
  });

  test("passes on none of the caller's environment", async () => {
    vi.stubEnv("WORKER_SECRET", "s3cret");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { stdout } = await (await open(await driver())).sh("env");
    expect(stdout).toContain("PATH=");
    expect(stdout).not.toContain("s3cret");
  });

  test("stops at its time limit, and runs nothing after it", async () => {
    const { sh } = await open(await driver(), { limits: { seconds: 0.3, outputBytes: 100 } });
    expect((await sh("sleep 100")).end).toBe("time-limit");
    expect(await sh("echo late")).toMatchObject({ end: "time-limit", stdout: "" });
  });

  test("cuts endless output at its limit", async () => {
    const { run } = await open(await driver(), { limits: { seconds: 100, outputBytes: 1000 } });
    expect(await run(["yes"])).toMatchObject({ end: "output-limit", stdout: "y\n".repeat(500) });
  });

  test("ends a running command when closed", async () => {
    const { sh, sandbox } = await open(await driver());
    expect((await sh("echo up; sleep 100", () => void sandbox.close())).end).toBe("closed");
  });

  test("rejects with the reason for an abort", async () => {
    const abort = new AbortController();
    const { sh } = await open(await driver(), { signal: abort.signal });
    await expect(
      sh("echo up; sleep 100", () => abort.abort(new Error("cancelled"))),
    ).rejects.toThrow("cancelled");
  });

  test.runIf(isLinux)("leaves no background process behind a command", async () => {
    const { command, expectGone } = lingerer();
    expect((await (await open(await driver())).sh(`${detach} ${command}`)).exitCode).toBe(0);
    await expectGone();
  });

  test.runIf(isLinux)("leaves no process when its caller is killed", async () => {
    const { command, expectGone } = lingerer();
    const settings = testDockerSettings();
    if (name === "Docker")
      onTestFinished(async () => {
        await (await docker(settings)).reap();
      });
    const caller = `
      const { chooseLocalDriver, dockerDriver, unsandboxedDriver } = await import(process.env.MODULE);
      const driver = await {
        unsandboxed: () => unsandboxedDriver,
        bubblewrap: async () => (await chooseLocalDriver({})).driver,
        Docker: () => dockerDriver(${JSON.stringify(settings)}),
      }[process.env.DRIVER]();
      const limits = { seconds: 100, outputBytes: 100 };
      const sandbox = await driver.open({ mounts: [], scratch: process.env.SCRATCH, network: "none", limits });
      await sandbox.run({ argv: ["sh", "-c", process.env.SCRIPT], cwd: sandbox.home, env: { PATH: "/usr/bin:/bin" }, onOutput: console.log });`;
    const child = spawn(process.execPath, ["-e", caller], {
      env: {
        ...process.env,
        MODULE: import.meta.resolve("./index.ts"),
        DRIVER: name,
        SCRATCH: privateFolder(),
        SCRIPT: `${detach} ${command}; echo up; sleep 100`,
      },
    });
    expect(String(await once(child.stdout, "data"))).toContain("up");
    child.kill("SIGKILL");
    await expectGone();
  });
});

async function hostServer() {
  const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const connect = `net.connect(${server.address().port}, "127.0.0.1", () => console.log("reached")).on("error", (error) => console.log(error.code))`;
  return ["node", "-e", connect];
}

describe.each(isolating)("inside $name", ({ driver }) => {
  test("a server on the host is out of reach", async () => {
    expect((await (await open(await driver())).run(await hostServer())).stdout).toBe(
      "ECONNREFUSED\n",
    );
  });

  test("the system's own folders cannot be written", async () => {
    const { sh } = await open(await driver());
    expect(
      (await sh("for d in / /usr /etc /var/tmp; do touch $d/new && echo $d; done")).stdout,
    ).toBe("");
  });

  test("the only network is a loopback on which tests can serve", async () => {
    const script = `
      const server = http.createServer((_, response) => response.end("hello")).listen(0, "localhost", async () => {
        const response = await fetch("http://localhost:" + server.address().port);
        console.log(Object.keys(os.networkInterfaces()).join(), await response.text());
        process.exit();
      });`;
    expect((await (await open(await driver())).run(["node", "-e", script])).stdout).toBe(
      "lo hello\n",
    );
  });

  test.each(["none", "host"])(
    "with network %s, the host's files and processes are unseen",
    async (network) => {
      vi.stubEnv("WORKER_SECRET", "s3cret");
      onTestFinished(() => void vi.unstubAllEnvs());
      const data = privateFolder();
      const { run, sh } = await open(await driver(), { network });
      for (const path of [data, import.meta.filename, "/etc/shadow"]) {
        expect((await run(["test", "-r", path])).exitCode, path).toBe(1);
      }
      // The way to a mount under the home folder is all that shows of it.
      const inHome = (await run(["ls", "-A", homedir()])).stdout.split("\n").filter(Boolean);
      expect(inHome.filter((entry) => !nodePrefix.startsWith(join(homedir(), entry)))).toEqual([]);
      expect((await sh("cat /proc/*/cmdline")).stdout).not.toContain("vitest");
      expect((await sh("cat /proc/*/environ")).stdout).not.toContain("s3cret");
    },
  );

  test("a mount that is not writable can be read and not changed", async () => {
    const source = join(privateFolder(), "given");
    writeFileSync(source, "kept", { mode: 0o666 });
    const { sh } = await open(await driver(), { mounts: [{ source, target: "/a/b/given" }] });
    const result = await sh("cat /a/b/given; echo changed > /a/b/given");
    expect(result.stdout).toBe("kept");
    expect(result.exitCode).not.toBe(0);
    expect(readFileSync(source, "utf8")).toBe("kept");
  });

  test("commands are not root, inside or out, and hold no capability", async () => {
    const { sh, work } = await open(await driver());
    const { stdout } = await sh("touch made; grep -E 'Cap(Eff|Prm)|NoNewPrivs' /proc/self/status");
    expect(stdout).toMatch(/^CapPrm:\s0+\nCapEff:\s0+\nNoNewPrivs:\s1\n$/);
    expect(statSync(join(work, "made")).uid).not.toBe(0);
  });

  test("there is a named user, shared memory and the usual devices", async () => {
    const { sh } = await open(await driver());
    const result = await sh("id -un && touch /dev/shm/a && head -c 1 /dev/urandom > /dev/null");
    expect(result).toMatchObject({ exitCode: 0, stdout: "proctor\n" });
  });
});

describe.runIf(isLinux)("under bubblewrap alone", () => {
  test("a server on the host is within reach when the network is shared", async () => {
    const shared = await open(await bubblewrap(), { network: "host" });
    expect((await shared.run(await hostServer())).stdout).toBe("reached\n");
  });

  test.each(["none", "host"])(
    "with network %s, there is no trace of the host's state",
    async (network) => {
      const { run, sh } = await open(await bubblewrap(), { network });
      for (const path of ["/etc/shadow", "/run"]) {
        expect((await run(["test", "-e", path])).exitCode, path).toBe(1);
      }
      // A checkout under /var brings the folders that lead to its tools, and nothing else.
      const { stdout } = await run(["find", "/var", "-path", nodePrefix, "-prune", "-o", "-print"]);
      expect(stdout.split("\n").filter((path) => !nodePrefix.startsWith(`${path}/`))).toEqual([]);
      expect((await sh("echo /proc/[0-9]*")).stdout).toBe("/proc/1 /proc/2\n");
    },
  );

  test("a hidden folder among the system's is empty", async () => {
    expect(readdirSync("/usr/share")).not.toEqual([]);
    const { run } = await open(await bubblewrap(), { hidden: ["/usr/share"] });
    expect(await run(["ls", "-A", "/usr/share"])).toMatchObject({ exitCode: 0, stdout: "" });
  });
});

describe.runIf(isLinux)("choosing a local driver", () => {
  test("the opt-in does not turn a working sandbox off", async () => {
    expect((await chooseLocalDriver({ allowUnsandboxed: true })).status).toBe("sandboxed");
  });

  test("with no bubblewrap there is no driver until the user opts in", async () => {
    const searchPath = privateFolder();
    const reason = expect.stringContaining("not on PATH");
    expect(await chooseLocalDriver({ allowUnsandboxed: false, searchPath })).toEqual({
      status: "unavailable",
      reason,
    });
    expect(await chooseLocalDriver({ allowUnsandboxed: true, searchPath })).toEqual({
      status: "unsandboxed",
      driver: unsandboxedDriver,
      reason,
    });
  });

  test("a bubblewrap that the system refuses is unavailable, in its own words", async () => {
    const searchPath = privateFolder();
    writeFileSync(join(searchPath, "bwrap"), "#!/bin/sh\necho no namespaces >&2; exit 1", {
      mode: 0o755,
    });
    expect(await chooseLocalDriver({ allowUnsandboxed: false, searchPath })).toEqual({
      status: "unavailable",
      reason: expect.stringContaining("no namespaces"),
    });
  });
});
