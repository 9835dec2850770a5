import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, type ProctorConfig, parseConfig } from "@proctor/core";

export function readConfig(root: string): ProctorConfig {
  const path = join(root, CONFIG_FILE);
  return parseConfig(existsSync(path) ? readFileSync(path, "utf8") : "");
}
