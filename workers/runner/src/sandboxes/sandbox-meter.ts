import type { SandboxDriver } from "@proctor/sandbox";

export interface SandboxMeter {
  driver: SandboxDriver;
  /** How long its sandboxes have lived so far, from opening to the call to close, rounded up. */
  seconds: () => number;
}

export function sandboxMeter(driver: SandboxDriver): SandboxMeter {
  const lives: { from: number; to?: number }[] = [];
  return {
    driver: {
      async open(options) {
        const sandbox = await driver.open(options);
        const life: (typeof lives)[number] = { from: performance.now() };
        lives.push(life);
        function close(): Promise<void> {
          life.to ??= performance.now();
          return sandbox.close();
        }
        return { ...sandbox, close };
      },
    },
    seconds() {
      const now = performance.now();
      return Math.ceil(lives.reduce((sum, { from, to = now }) => sum + to - from, 0) / 1000);
    },
  };
}
