import { expect, test } from "vitest";
import { publicNameTest } from "./public-names.ts";

const source = `export class Clock {
  #zone = "UTC";
  get zone() { return this.#zone; }
  /** Unlike {@link Clock#stop()}, it goes on. */
  tick() { this.#tick(); }
  #tick() {}
  stop() {}
  reset() {}
  #carry() {}
  static #isLeap(year) {}
  private async load<T>(key: T) {}
  protected static round() {}
}
export class Alarm {
  private reset() {}
}
export function carry() {}`;

test.each([
  ["Clock.tick", true],
  ["Clock.zone", true],
  ["Clock.stop", true],
  ["Clock.reset", true],
  ["carry", true],
  ["Clock.carry", false],
  ["Clock.carry.inner", false],
  ["Clock.isLeap", false],
  ["Clock.load", false],
  ["Clock.round", false],
])("a method that its class hides is not public: %s", (enclosing, isPublic) => {
  expect(publicNameTest({ language: "typescript", source })(enclosing)).toBe(isPublic);
});
