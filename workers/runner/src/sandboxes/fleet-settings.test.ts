import { expect, test } from "vitest";
import { readFleetSettings } from "./fleet-settings.ts";

test("settings are read whatever their case and spacing", () => {
  const settings = readFleetSettings({
    PROCTOR_SANDBOX: " Docker ",
    PROCTOR_SANDBOX_RUNTIME: "runsc",
    PROCTOR_SANDBOX_CPUS: "",
    PROCTOR_REGISTRY_HOSTS: "Mirror.test:4873, http://other.test/simple",
  });
  expect(settings).toMatchObject({ kind: "docker", docker: { runtime: "runsc", cpus: 2 } });
  expect(settings.docker.exempt).toEqual([
    { host: "mirror.test", port: 4873 },
    { host: "other.test", port: 80 },
  ]);
});

test.each([
  [{ PROCTOR_ENV: "production" }, "PROCTOR_SANDBOX must be docker in production"],
  [{ PROCTOR_SANDBOX: "podman" }, "PROCTOR_SANDBOX must be local or docker"],
  [{ PROCTOR_SANDBOX_MEMORY_MB: "4g" }, "PROCTOR_SANDBOX_MEMORY_MB must be a number"],
  [{ PROCTOR_REGISTRY_HOSTS: "a:b:c" }, "PROCTOR_REGISTRY_HOSTS must list hosts"],
])("%j is refused", (env, words) => {
  expect(() => readFleetSettings(env)).toThrow(words);
});
