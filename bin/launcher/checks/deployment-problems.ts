import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { ScaledObject } from "@kubernetes-models/keda/keda.sh/v1alpha1";
import { parseAllDocuments } from "yaml";
import { installProgram } from "../matrix/install-versions.ts";
import type { Supervisor } from "../processes/supervisor.ts";

const VERSIONS = { "docker-compose": "5", kustomize: "5", caddy: "2" };
/** The oldest in which a sidecar, as the worker's engine is, is a stable feature. */
const KUBERNETES = "1.33";

export type DeploymentTools = Record<keyof typeof VERSIONS, string>;

export async function installDeploymentTools(supervisor: Supervisor): Promise<DeploymentTools> {
  const install = async (name: keyof typeof VERSIONS): Promise<string> =>
    join(await installProgram(supervisor, name, VERSIONS[name]), name);
  return {
    "docker-compose": await install("docker-compose"),
    kustomize: await install("kustomize"),
    caddy: await install("caddy"),
  };
}

/** Checks the files' form, with no engine and no cluster. */
export function composeProblems(infra: string, tools: DeploymentTools): string[] {
  const cwd = join(infra, "compose");
  const env = { PROCTOR_ENV_FILE: "sample.env", PROCTOR_URL: "https://proctor.example.com" };
  return [
    run([tools["docker-compose"], "--env-file=sample.env", "config", "--quiet"], { cwd, env }),
    run([tools.caddy, "adapt", "--config=Caddyfile"], { cwd, env }),
  ].flatMap(({ problems }) => problems);
}

export function kubernetesProblems(
  infra: string,
  tools: DeploymentTools,
  python: string,
): string[] {
  const built = run([tools.kustomize, "build", join(infra, "kubernetes")]);
  if (built.problems.length > 0) return built.problems;
  const resources = parseAllDocuments(built.stdout).map((document) => document.toJS());
  const builtIn = resources.filter((resource) => !ScaledObject.is(resource));
  const validator = join(dirname(python), "kubernetes-validate");
  const { stdout, problems } = run([validator, "--strict", "--quiet", "-k", KUBERNETES, "-"], {
    input: builtIn.map((resource) => JSON.stringify(resource)).join("\n---\n"),
  });
  return [
    // For a kind that it does not know, such as a mistyped one, it only warns.
    ...(problems.length === 0 && stdout.trim() ? [stdout.trim()] : problems),
    ...resources
      .filter((each) => ScaledObject.is(each))
      .flatMap((each) => scalerProblems(each, builtIn)),
  ];
}

function scalerProblems(
  resource: ConstructorParameters<typeof ScaledObject>[0],
  others: { kind: string; metadata: { name: string } }[],
): string[] {
  const scaler = new ScaledObject(resource);
  try {
    scaler.validate();
  } catch (error) {
    return [`ScaledObject: ${String(error)}`];
  }
  const { name } = scaler.spec.scaleTargetRef;
  const exists = others.some(
    ({ kind, metadata }) => kind === "Deployment" && metadata.name === name,
  );
  return exists ? [] : [`ScaledObject: there is no Deployment named ${name}.`];
}

function run(
  [program = "", ...args]: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {},
): { stdout: string; problems: string[] } {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    ...options,
    encoding: "utf8",
  });
  if (error) throw error;
  return { stdout, problems: status === 0 ? [] : [`${stdout}${stderr}`.trim()] };
}
