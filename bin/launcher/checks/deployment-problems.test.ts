import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startOperations } from "@proctor/platform";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../bootstrap/paths.mjs";
import { Supervisor } from "../processes/supervisor.ts";
import {
  composeProblems,
  installDeploymentTools,
  kubernetesProblems,
} from "./deployment-problems.ts";

const INFRA = join(ROOT, "infra");

let tools;
beforeAll(async () => {
  tools = await installDeploymentTools(new Supervisor());
});

test.each([
  ["kubernetes/web.yaml", "readinessProbe:", "readynessProbe:", /readynessProbe/],
  ["kubernetes/migrate.yaml", "batch/v1", "batch/v2", /find schema for kind Job/],
  ["kubernetes/kustomization.yaml", "web.yaml", "site.yaml", /site\.yaml/],
  ["kubernetes/scaling.yaml", "maxReplicaCount: 50", "maxReplicaCount: many", /maxReplicaCount/],
  ["kubernetes/scaling.yaml", "{ name: worker }", "{ name: workers }", /no Deployment named/],
  ["compose/compose.yaml", "cap_add:", "caps_add:", /caps_add/],
  ["compose/Caddyfile", "reverse_proxy", "reverse-proxy", /reverse-proxy/],
])("%s with %j made %j fails", (file, right, wrong, problem) => {
  const infra = mkdtempSync(join(tmpdir(), "proctor-infra-"));
  onTestFinished(() => rmSync(infra, { recursive: true }));
  cpSync(INFRA, infra, { recursive: true });
  writeFileSync(join(infra, file), readFileSync(join(infra, file), "utf8").replace(right, wrong));
  const check = file.startsWith("compose") ? composeProblems : kubernetesProblems;
  expect(check(infra, tools, process.env.TEST_PYTHON)).toEqual([expect.stringMatching(problem)]);
});

test.each(["web", "worker"])("%s refuses every secret of the sample settings", async (service) => {
  const config = execFileSync(
    tools["docker-compose"],
    ["--env-file=sample.env", "config", "--format=json"],
    { cwd: join(INFRA, "compose"), env: { PROCTOR_ENV_FILE: "sample.env" }, encoding: "utf8" },
  );
  const env = { ...JSON.parse(config).services[service].environment, PROCTOR_ENV: "production" };
  const { message } = await startOperations(service, { write() {} }, env).catch((error) => error);
  expect(new Set(message.match(/\b[A-Z]+_[A-Z_]+/g))).toEqual(
    new Set([
      "AUTH_SECRET",
      "DATABASE_URL",
      "PROCTOR_ENCRYPTION_KEY",
      "PROCTOR_SETUP_SECRET",
      "REDIS_URL",
    ]),
  );
});
