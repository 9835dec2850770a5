import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { startGitHub } from "@proctor/testkit";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { chromium as browserOptions } from "../../../e2e/product/chromium.ts";
import { SHIPPING } from "../../../e2e/projects/shipping.ts";
import { ROOT, TOOLS_ENV } from "../../bootstrap/paths.mjs";
import { installDeploymentTools } from "../checks/deployment-problems.ts";
import { Supervisor } from "../processes/supervisor.ts";
import { freePort } from "../servers/ports.ts";
import { installBrowser } from "../set-up/browser.ts";

const NAME = `proctor-compose-${randomBytes(4).toString("hex")}`;
const PORTS = ["POSTGRES", "VALKEY", "WEB", "WEB_MONITOR", "WORKER_MONITOR", "PROXY"];
const patiently = { timeout: 300_000, interval: 500 };
const { PATH, TEST_DOCKER_HOST: DOCKER_HOST, TEST_BASE_IMAGE, TEST_SANDBOX_IMAGE } = process.env;
const supervisor = new Supervisor();
const ports = {};

let tools, github, folder, envFile, url, setUpSecret;

async function run(program, args, env) {
  const running = promisify(execFile)(program, args, {
    env: { PATH, DOCKER_HOST, DOCKER_BUILDKIT: "0", ...env },
    maxBuffer: Infinity,
  });
  running.child.stdin.end();
  return (await running).stdout;
}

const docker = (...args) => run("docker", args);

function compose(...args) {
  const files = [
    join(ROOT, "infra/compose/compose.yaml"),
    join(import.meta.dirname, "without-a-bridge.yaml"),
  ];
  const options = [`--project-name=${NAME}`, `--env-file=${envFile}`];
  return run(
    tools["docker-compose"],
    [...options, ...files.map((file) => `--file=${file}`), ...args],
    {
      PROCTOR_ENV_FILE: envFile,
      PROCTOR_IMAGES: NAME,
      DOCKER_SOCKET: new URL(DOCKER_HOST).pathname,
      TEST_BASE_IMAGE,
      TEST_TOOLS: TOOLS_ENV,
      TEST_CADDY: tools.caddy,
      ...Object.fromEntries(PORTS.map((name) => [`TEST_${name}_PORT`, ports[name]])),
    },
  );
}

/** As an operator would, from the sample. */
function writeSettings(dataDir) {
  const settings = readFileSync(join(ROOT, "infra/compose/sample.env"), "utf8")
    .replaceAll("change-me", () => randomBytes(32).toString("hex"))
    .replace("https://proctor.example.com", url);
  setUpSecret = /^PROCTOR_SETUP_SECRET=(.*)$/m.exec(settings)[1];
  writeFileSync(
    envFile,
    `${settings}PROCTOR_GITHUB_URL=${github.url}\nPROCTOR_DATA_DIR=${dataDir}\n`,
  );
}

/** Under systemd every mount is shared already. */
async function sharedFolder(path) {
  mkdirSync(path);
  await run("mount", ["--bind", "--make-shared", path, path]);
  supervisor.onClose(() => run("umount", ["--recursive", path]));
  return path;
}

/** Compose itself would build with BuildKit, which this engine lacks. */
async function buildImages() {
  const { services } = JSON.parse(await compose("config", "--format=json"));
  await docker("tag", TEST_SANDBOX_IMAGE, services.sandbox.image);
  supervisor.onClose(() => docker("image", "rm", services.sandbox.image));
  for (const { image, build } of [services.worker, services.web]) {
    const what = [`--file=${join(build.context, build.dockerfile)}`, `--target=${build.target}`];
    const base = `--build-arg=BASE=${TEST_BASE_IMAGE}`;
    await docker(
      "build",
      "--force-rm",
      "--network=host",
      base,
      `--tag=${image}`,
      ...what,
      build.context,
    );
    supervisor.onClose(() => docker("image", "rm", "--no-prune", image));
  }
}

beforeAll(async () => {
  tools = await installDeploymentTools(supervisor);
  process.env.PROCTOR_CHROMIUM = await installBrowser(supervisor);
  folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
  supervisor.onClose(() => rmSync(folder, { recursive: true }));
  github = await startGitHub();
  supervisor.onClose(() => github.close());
  for (const name of PORTS) ports[name] = String(await freePort());
  [envFile, url] = [join(folder, "settings.env"), `https://localhost:${ports.PROXY}`];
  writeSettings(await sharedFolder(join(folder, "data")));
  await buildImages();
  supervisor.onClose(() => compose("down", "--volumes", "--timeout=10"));
  await compose("up", "--detach", "--no-build");
}, 1_800_000);

beforeEach(({ onTestFailed }) => onTestFailed(async () => console.log(await compose("logs"))));
afterAll(() => supervisor.close());

test("the stack comes up behind TLS, and Docker finds web and worker healthy", async () => {
  const authority = () =>
    compose("exec", "-T", "proxy", "cat", "/data/caddy/pki/authorities/local/root.crt");
  await expect.poll(authority, patiently).toContain("CERTIFICATE");
  setDefaultCACertificates([...getCACertificates(), await authority()]);
  await expect.poll(async () => (await fetch(`${url}/api/health`)).status, patiently).toBe(200);
  await expect
    .poll(() => compose("ps", "--format={{.Health}}", "web", "worker"), patiently)
    .toBe("healthy\nhealthy\n");
  expect(await compose("exec", "-T", "web", "id", "-u")).toBe("10001\n");
}, 600_000);

test.each([
  ["/docs/score", "How a verdict is reached"],
  ["/sample", "Would the tests notice a bug?"],
  ["/about", "Would your tests notice a bug?"],
  ["/api/v1/openapi.json", '"openapi"'],
])("the image holds what %s shows", async (path, words) => {
  expect(await (await fetch(`${url}${path}`)).text()).toContain(words);
});

test("an operator creates the App, and a repository is scored in a container", async () => {
  github.addUser("owner");
  const shop = await github.addRepository({
    owner: "owner",
    name: "shop",
    private: true,
    files: SHIPPING,
  });
  await using browser = await chromium.launch(browserOptions());
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const ours = ["--filter=event=start", `--filter=label=proctor.owner=${join(folder, "data")}`];
  using events = spawn("docker", ["events", ...ours], { env: { PATH, DOCKER_HOST } });

  await page.goto(`${url}/setup`);
  await page.getByLabel("Set-up secret").fill(setUpSecret);
  for (const name of ["Open set-up", "Continue", "Go to GitHub", "Create GitHub App"])
    await press(name);
  await page.getByRole("link", { name: "Install on GitHub" }).click();
  await page.getByRole("checkbox", { name: "owner/shop" }).check();
  for (const name of ["Install", "Sign in with GitHub", "owner"]) await press(name);
  await page.waitForURL(/\/runs\//);

  await expect.poll(() => shop.checkRuns(shop.head())[0]?.status, patiently).toBe("completed");
  await page.reload();
  expect(await page.getByRole("main").innerText()).toMatch(/They caught \d+ of \d+ planted faults/);
  await expect.poll(() => String(events.stdout.read()), patiently).toContain("container start");

  const lines = (await compose("logs", "--no-log-prefix", "worker")).trim().split("\n");
  const runId = new URL(page.url()).pathname.split("/").at(-1);
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ runId, msg: "Run succeeded" }),
  );
  const metrics = async (port) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(await metrics(ports.WEB_MONITOR)).toContain('webhook_seconds_count{outcome="stored"}');
  await expect
    .poll(() => metrics(ports.WORKER_MONITOR), patiently)
    .toContain('proctor_step_seconds_count{outcome="succeeded"} 1');
}, 600_000);

test("the image backs up, and restores into a new database", async () => {
  const psql = (database, sql) =>
    compose(
      "exec",
      "-T",
      "postgres",
      "sh",
      "-c",
      `PGPASSWORD=$POSTGRES_PASSWORD psql -U proctor ${database} -Atc "${sql}"`,
    );
  await psql("proctor", "CREATE DATABASE restored");
  const script =
    'proctor-service backup | DATABASE_URL="${DATABASE_URL%/*}/restored" proctor-service restore';
  await compose("run", "--rm", "-T", "--no-deps", "migrate", "sh", "-c", script);
  expect(await psql("restored", "SELECT status FROM runs WHERE kind = 'score'")).toBe(
    "succeeded\n",
  );
});

test.each([
  ["worker", "PROCTOR_SANDBOX=local", "PROCTOR_SANDBOX must be docker"],
  ["worker", "PROCTOR_ENCRYPTION_KEY=change-me", "PROCTOR_ENCRYPTION_KEY must"],
  ["web", `PROCTOR_LOCAL_SECRET=${NAME}`, "production has no local sign-in"],
])("the %s image refuses %s", async (service, setting, message) => {
  const ownPorts = [`--env=PORT=${await freePort()}`, "--env=PROCTOR_MONITOR_PORT="];
  const started = compose(
    "run",
    "--rm",
    "-T",
    "--no-deps",
    ...ownPorts,
    `--env=${setting}`,
    service,
  );
  await expect(started).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test("stopping the worker drains it, and the web app stays ready", async () => {
  await compose("stop", "worker");
  expect(await compose("ps", "--all", "--format={{.ExitCode}}", "worker")).toBe("0\n");
  expect((await fetch(`${url}/api/ready`)).status).toBe(200);
});

test("the proxy logs an outage, but not the share link that met it", async () => {
  await compose("stop", "web");
  expect((await fetch(`${url}/share/token-of-a-share`)).status).toBe(502);
  const log = await compose("logs", "proxy");
  expect(log).toContain('"status":502');
  expect(log).not.toContain("token-of-a-share");
});
