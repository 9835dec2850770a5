import { tmpdir } from "node:os";
import { describe, expect, it } from "vitest";
import { PYTHON, meter, meterToEnd } from "./meter.ts";

const PRELUDE = `
import os, signal, time
def burn(seconds):
    while time.process_time() < seconds: pass
`;

function python(code: string, limitSeconds = 60): ReturnType<typeof meter> {
  return meter([PYTHON, "-c", PRELUDE + code], { cwd: tmpdir(), limitSeconds });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe.runIf(process.platform === "linux")("the meter", () => {
  it("does not count waiting as CPU time", async () => {
    const reading = await python("time.sleep(0.5); print('slept'); exit(3)");
    expect(reading).toMatchObject({ exitCode: 3, stopped: null, stdout: "slept\n" });
    expect(reading.wallSeconds).toBeGreaterThan(0.5);
    expect(reading.cpuSeconds).toBeLessThan(0.4);
  });

  it("counts a detached group that was killed and never waited for", async () => {
    const { cpuSeconds } = await python(`
done, say = os.pipe()
leader = os.fork()
if leader == 0:
    os.setsid()
    os.fork()
    burn(0.3)
    os.write(say, b".")
    time.sleep(60)
os.read(done, 1)
os.read(done, 1)
os.killpg(leader, signal.SIGKILL)
`);
    expect(cpuSeconds).toBeGreaterThan(0.6);
  });

  it("counts and then ends an orphan that outlives the command", async () => {
    const { cpuSeconds, stdout } = await python(`
done, say = os.pipe()
orphan = os.fork()
if orphan == 0:
    os.setsid()
    burn(0.3)
    os.write(say, b".")
    time.sleep(600)
os.read(done, 1)
print(orphan)
`);
    expect(cpuSeconds).toBeGreaterThan(0.3);
    expect(isRunning(Number(stdout))).toBe(false);
  });

  it("adds up the memory of processes that run at once", async () => {
    const { peakBytes } = await python(`
child = os.fork()
held = b"x" * 60_000_000
time.sleep(2)
if child: os.wait()
`);
    expect(peakBytes).toBeGreaterThan(120e6);
  });

  it("stops a command at its limit", async () => {
    expect(await python("time.sleep(600)", 0.2)).toMatchObject({ stopped: "time" });
  });

  it("quotes the last words of a command that fails", async () => {
    const launch = { cwd: tmpdir(), limitSeconds: 60 };
    await expect(meterToEnd([PYTHON, "-c", "1 / 0"], launch)).rejects.toThrow("ZeroDivisionError");
  });
});
