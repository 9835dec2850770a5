import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Command } from "commander";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { addUploadCommand } from "../upload/upload-command.ts";
import { accountFile, parseServiceUrl } from "./account.ts";
import { addLoginCommands } from "./login-command.ts";

const TOKEN = { name: "ci", owner: "owner", organization: { name: "team" }, scopes: ["upload"] };
const REPORT = { schemaVersion: "2", files: {} };
const home = process.cwd();
let folder, server, url, requests, upcoming, printed;

function answerTo({ method, url: path }) {
  if (method === "DELETE") return [204];
  if (method === "POST")
    return upcoming.shift() ?? [200, { run: { number: 7, url: "PAGE" }, isNew: true }];
  if (path.endsWith("/token")) return upcoming.shift() ?? [200, TOKEN];
  return [200, { items: path.endsWith("team%2Fshop") ? [{ id: "ID", name: "team/shop" }] : [] }];
}

beforeEach(async () => {
  [requests, upcoming, printed] = [[], [], ""];
  async function serve(request, response) {
    const { method, url: path, headers } = request;
    requests.push({
      line: `${method} ${path}`,
      token: headers.authorization,
      body: await text(request),
    });
    const [status, body, more] = answerTo(request);
    response.writeHead(status, more).end(JSON.stringify(body));
  }
  server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}`;
  folder = mkdtempSync(join(tmpdir(), "proctor-login-"));
  mkdirSync(join(folder, "checkout/api"), { recursive: true });
  process.chdir(join(folder, "checkout"));
  vi.stubEnv("XDG_CONFIG_HOME", folder).stubEnv("PROCTOR_URL", "").stubEnv("PROCTOR_TOKEN", "");
  vi.stubEnv("GIT_CONFIG_GLOBAL", "/dev/null");
  for (const name of ["log", "error"])
    vi.spyOn(console, name).mockImplementation((line) => (printed += line));
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.removeAllListeners(signal);
  server.close().closeAllConnections();
  process.chdir(home);
  rmSync(folder, { recursive: true });
  process.exitCode = 0;
});

async function proctor(...words) {
  const program = new Command().exitOverride();
  addLoginCommands(program);
  addUploadCommand(program);
  await program.parseAsync(words, { from: "user" });
  return process.exitCode;
}

async function logIn() {
  vi.stubEnv("PROCTOR_TOKEN", "secret");
  const code = await proctor("login", "--url", url);
  vi.stubEnv("PROCTOR_TOKEN", "");
  return code;
}

test("a token that works is stored privately outside the repository, until logging out revokes it", async () => {
  upcoming.push([401, { error: { message: "Unknown." } }]);
  expect([await logIn(), existsSync(accountFile())]).toEqual([2, false]);
  expect(await logIn()).toBe(0);
  expect(accountFile()).toBe(join(folder, "proctor/credentials.json"));
  expect(statSync(accountFile()).mode & 0o777).toBe(0o600);
  expect(JSON.parse(readFileSync(accountFile(), "utf8"))).toEqual({ url, token: "secret" });
  expect(printed).not.toContain("secret");
  expect([await proctor("logout"), existsSync(accountFile())]).toEqual([0, false]);
  expect(requests.at(-1)).toMatchObject({ line: "DELETE /api/v1/token", token: "Bearer secret" });
});

test("a stored token goes to no other address, and follows no redirect", async () => {
  await logIn();
  requests.length = 0;
  vi.stubEnv("PROCTOR_URL", url.replace("127.0.0.1", "localhost"));
  expect([await proctor("login", "--status"), requests]).toEqual([2, []]);
  vi.stubEnv("PROCTOR_URL", "");
  upcoming.push([307, {}, { location: `${url}/elsewhere` }]);
  expect([await proctor("login", "--status"), requests.length]).toEqual([4, 1]);
  expect(() => parseServiceUrl("http://proctor.example")).toThrow("safely");
  expect(parseServiceUrl("proctor.example/tokens")).toBe("https://proctor.example");
});

test("an upload in CI names its repository, branch, folder and commit, and outlasts a hiccup", async () => {
  const git = (line) =>
    execFileSync("git", line.split(" "), { encoding: "utf8", stdio: "pipe" }).trim();
  git("init");
  git("remote add origin git@github.example:team/shop.git");
  git("-c user.name=test -c user.email=test@example.com commit --allow-empty -m Start");
  git("checkout --detach");
  process.chdir("api");
  writeFileSync(
    "report.json",
    JSON.stringify({ ...REPORT, config: { mutate: [], key: "private" } }),
  );
  vi.stubEnv("PROCTOR_URL", url)
    .stubEnv("PROCTOR_TOKEN", "secret")
    .stubEnv("GITHUB_HEAD_REF", "next");
  upcoming.push([200, TOKEN], [502, {}]);

  expect(await proctor("upload", "report.json")).toBe(0);
  expect(printed).toBe("Uploaded as run 7 of team/shop: PAGE");
  const [first, second] = requests.filter(
    ({ line }) => line === "POST /api/v1/repositories/ID/uploads",
  );
  expect(second).toEqual(first);
  expect(JSON.parse(first.body)).toEqual({
    branch: "next",
    module: "api",
    commit: { sha: git("rev-parse HEAD"), subject: "Start", committedAt: expect.any(String) },
    report: { ...REPORT, config: { mutate: [] } },
  });
});

test("nothing is uploaded without a login, a report or a repository of that name", async () => {
  writeFileSync("report.json", JSON.stringify(REPORT));
  writeFileSync("keys.json", "{}");
  expect(await proctor("upload", "report.json")).toBe(2);
  await logIn();
  for (const file of ["keys.json", "absent.json", "report.json"])
    expect(await proctor("upload", file)).toBe(2);
  expect(printed).toMatch(
    /not logged in.*not a report.*cannot be read.*no repository named checkout/s,
  );
  expect(requests.filter(({ body }) => body !== "")).toEqual([]);
});
