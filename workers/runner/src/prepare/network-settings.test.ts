import { expect, test } from "vitest";
import { networkSettings } from "./network-settings.ts";

test("passes on proxies, registries and certificates, with no password and nothing else", () => {
  const { env, certificates } = networkSettings(
    {
      https_proxy: "me:s3cret@proxy.test:8080",
      SSL_CERT_FILE: import.meta.filename,
      PIP_CERT: "/no/such/file",
      DATABASE_URL: "postgresql://s3cret",
      NPM_TOKEN: "s3cret",
    },
    { npm: "https://mirror.test/npm/", python: "https://me:s3@cret@mirror.test/simple" },
  );
  expect(env).toMatchObject({
    https_proxy: "proxy.test:8080",
    UV_DEFAULT_INDEX: "https://mirror.test/simple",
    npm_config_registry: "https://mirror.test/npm/",
  });
  expect(JSON.stringify(env)).not.toContain("cret");
  expect(Object.keys(certificates)).toEqual(["SSL_CERT_FILE"]);
});
