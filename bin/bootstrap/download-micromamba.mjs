import { createHash } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";
import { SetUpError } from "./messages.mjs";

export const MICROMAMBA_RELEASE =
  "https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0";

/** @type {Record<string, string | undefined>} */
const ASSETS = {
  "linux x64": "micromamba-linux-64",
  "linux arm64": "micromamba-linux-aarch64",
  "darwin x64": "micromamba-osx-64",
  "darwin arm64": "micromamba-osx-arm64",
};
const ADVICE = "Put micromamba, mamba or conda on PATH and try again.";

/**
 * Saves micromamba at `destination`, only if it matches the checksum published beside it.
 * @param {{ release: string, destination: string, machine?: string }} options
 */
export async function downloadMicromamba({
  release,
  destination,
  machine = `${process.platform} ${process.arch}`,
}) {
  const asset = ASSETS[machine];
  if (!asset) throw new SetUpError(`There is no micromamba to download for ${machine}. ${ADVICE}`);

  const url = `${release.replace(/\/+$/, "")}/${asset}`;
  const [published] = (await download(`${url}.sha256`)).toString().trim().split(/\s/);
  const program = await download(url);
  if (createHash("sha256").update(program).digest("hex") !== published?.toLowerCase()) {
    throw new SetUpError(`${url} does not match its checksum. ${ADVICE}`);
  }
  writeFileSync(`${destination}.part`, program, { mode: 0o755 });
  renameSync(`${destination}.part`, destination);
}

/** @param {string} url */
async function download(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(300_000) });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SetUpError(`Could not download ${url} (${reason}). ${ADVICE}`);
  }
}
