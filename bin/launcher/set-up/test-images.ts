import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findMicromamba } from "../../bootstrap/install-tools.mjs";
import { SetUpError, progress } from "../../bootstrap/messages.mjs";
import { findProgram } from "../../bootstrap/paths.mjs";
import type { Supervisor } from "../processes/supervisor.ts";
import { startDockerEngine } from "../servers/docker-engine.ts";
import { installSystemPackages } from "./system-packages.ts";

const BASE = "proctor-test-base";
const SANDBOX = "proctor-test-sandbox";
const PROGRAMS = { dockerd: "docker.io", mmdebstrap: "mmdebstrap" };
const SOURCES = "/etc/apt/sources.list.d/debian.sources";
const CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt";
const OWN_CERTIFICATES = "/opt/machine-certificates.pem";
const MICROMAMBA = "/usr/local/bin/micromamba";

/**
 * Builds the sandbox image without pulling one, in an engine that it starts unless one is named, and
 * returns the settings by which tests find them. An engine and loop mounts take root on Linux.
 */
export async function prepareDocker(supervisor: Supervisor): Promise<NodeJS.ProcessEnv> {
  if (process.platform !== "linux" || process.getuid?.() !== 0) {
    progress("The Docker tests are left out, since they need root on Linux");
    return {};
  }
  const missing = () => Object.entries(PROGRAMS).filter(([program]) => !findProgram([program]));
  const names = missing().map(([, name]) => name);
  if (names.length > 0) await installSystemPackages(supervisor, names);
  if (missing().length > 0) throw new SetUpError(`The Docker tests need ${names.join(" and ")}.`);

  const host = process.env.TEST_DOCKER_HOST || (await startDockerEngine(supervisor));
  const docker = ["docker", `--host=${host}`];
  if ((await supervisor.attempt([...docker, "image", "inspect", BASE])).code !== 0) {
    progress("Building the sandbox image (the first build takes about two minutes)");
    await importBase(supervisor, docker);
  }
  const build = ["build", "--network=host", `--build-arg=BASE=${BASE}`, `--tag=${SANDBOX}`];
  await supervisor.run("Building the sandbox image", [...docker, ...build, "docker/sandbox"], {
    env: { ...process.env, DOCKER_BUILDKIT: "0" },
  });
  return { TEST_DOCKER_HOST: host, TEST_BASE_IMAGE: BASE, TEST_SANDBOX_IMAGE: SANDBOX };
}

/** Debian with micromamba, as the images' own base is, that trusts what this machine trusts. */
async function importBase(supervisor: Supervisor, docker: string[]): Promise<void> {
  using cleanup = new DisposableStack();
  const folder = mkdtempSync(join(tmpdir(), "proctor-base-"));
  cleanup.defer(() => rmSync(folder, { recursive: true, force: true }));
  const archive = join(folder, "base.tar");
  const sources = existsSync(SOURCES) ? [SOURCES] : [];
  const hooks = [
    `upload "${CERTIFICATES}" ${OWN_CERTIFICATES}`,
    `upload "${await findMicromamba()}" ${MICROMAMBA}`,
    `chmod 755 "$1${MICROMAMBA}"`,
  ].map((hook) => `--customize-hook=${hook}`);
  const bootstrap = ["mmdebstrap", "--variant=apt", ...hooks, "bookworm", archive, ...sources];
  await supervisor.run("mmdebstrap", bootstrap);
  const trust = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "MAMBA_SSL_VERIFY"].map(
    (name) => `--change=ENV ${name}=${OWN_CERTIFICATES}`,
  );
  await supervisor.run("docker import", [...docker, "import", ...trust, archive, BASE]);
}
