import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import tls from "node:tls";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { privateFolder } from "../fixtures/open-sandbox.ts";
import { issueCertificate } from "./issue-certificate.ts";
import { proxyServer } from "./proxy-server.ts";
import { signInsFor } from "./sign-ins.ts";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** A registry over TLS that wants a token, and `curl` through a proxy that has it. */
async function scene({ trusted = true, allowed = true } = {}) {
  const { authority, ...identity } = await issueCertificate(["localhost"]);
  const seen = [];
  const registry = createServer(identity, ({ headers: { authorization } }, response) => {
    seen.push(authorization);
    response
      .writeHead(authorization === "Bearer right" ? 200 : 401, { "set-cookie": "session=1" })
      .end();
  });
  const origin = `https://localhost:${await listening(registry)}`;
  const usual = tls.getCACertificates("default");
  if (trusted) tls.setDefaultCACertificates([authority]);
  const signIns = await signInsFor([{ url: `${origin}/npm`, authorization: "Bearer right" }]);
  const proxy = proxyServer(() => allowed, signIns);
  const port = await listening(proxy.server);
  onTestFinished(async () => {
    tls.setDefaultCACertificates(usual);
    await proxy.close();
    registry.close();
  });
  const trust = join(privateFolder(), "authority.pem");
  writeFileSync(trust, signIns.authority);
  const options = [
    "-sSi",
    "--suppress-connect-headers",
    "--path-as-is",
    "--cacert",
    trust,
    "-x",
    `127.0.0.1:${port}`,
  ];
  const curl = (path, ...more) =>
    promisify(execFile)("curl", [...options, ...more, origin + path], {
      env: { PATH: process.env.PATH },
    }).then(({ stdout }) => stdout);
  return { curl, seen, origin, proxy };
}

test("a download gets the credentials, in place of the client's own, and no session", async () => {
  const { curl, proxy } = await scene();
  const answer = await curl("/npm/left-pad", "-H", "Authorization: Bearer placeholder");
  expect(answer).toMatch(/^HTTP\/1.1 200/);
  expect(answer).not.toContain("session");
  expect(proxy.denials()).toEqual({});
});

test("another path or an upload gets none, and the registry is named as having refused", async () => {
  const { curl, seen, origin, proxy } = await scene();
  for (const path of ["/npm-other/a", "/npm/../admin"]) await curl(path);
  await curl("/npm/left-pad", "-X", "PUT");
  expect(seen).toEqual([undefined, undefined, undefined]);
  expect(proxy.denials()).toEqual({ registries: [origin] });
});

test("a server that cannot prove its name is sent nothing", async () => {
  const { curl, seen } = await scene({ trusted: false });
  await expect(curl("/npm/left-pad")).rejects.toThrow(/curl: \(\d+\)/);
  expect(seen).toEqual([]);
});

test("stored credentials exempt no address", async () => {
  const { curl, seen } = await scene({ allowed: false });
  expect(await curl("/npm/left-pad")).toMatch(/^HTTP\/1.1 403/);
  expect(seen).toEqual([]);
});
