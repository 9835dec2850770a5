import { join } from "node:path";
import type { Restored } from "./cache/dependency-cache.ts";

/** How every installer is to behave: ask nothing, report nothing, download only packages. */
export function installerSettings(
  { folder: cache, isCurrent }: Restored,
  node: string,
): Record<string, string> {
  return {
    CI: "true",
    NO_COLOR: "1",

    UV_CACHE_DIR: join(cache, "uv"),
    // Links would let a test that edits its environment change the cache.
    UV_LINK_MODE: "copy",
    // Each fault would otherwise wait for its imports to compile. A kept .venv has its bytecode.
    UV_COMPILE_BYTECODE: String(!isCurrent),
    UV_PYTHON_DOWNLOADS: "never",
    PIP_CACHE_DIR: join(cache, "pip"),
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    POETRY_CACHE_DIR: join(cache, "poetry"),
    POETRY_VIRTUALENVS_IN_PROJECT: "true",
    POETRY_KEYRING_ENABLED: "false",

    npm_config_cache: join(cache, "npm"),
    // Otherwise it asks the registry about each package again.
    npm_config_prefer_offline: String(isCurrent),
    NODE_COMPILE_CACHE: join(cache, "node"),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    // Native addons build against the headers that came with Node.
    npm_config_nodedir: node,
    // pnpm reads the first up to version 10, and the second after it.
    npm_config_store_dir: join(cache, "pnpm"),
    pnpm_config_store_dir: join(cache, "pnpm"),
    YARN_CACHE_FOLDER: join(cache, "yarn"),
    YARN_GLOBAL_FOLDER: join(cache, "yarn-berry"),
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
    YARN_ENABLE_TELEMETRY: "false",
    // Plug'n'Play would leave the packages in the cache, which tests cannot see.
    YARN_NODE_LINKER: "node-modules",

    HUSKY: "0",
    SCARF_ANALYTICS: "false",
    NEXT_TELEMETRY_DISABLED: "1",
    CHECKPOINT_DISABLE: "1",
    CYPRESS_INSTALL_BINARY: "0",
    PUPPETEER_SKIP_DOWNLOAD: "1",
    PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD: "1",
  };
}
