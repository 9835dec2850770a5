import { CONFIG_FILE, type ProctorConfig, parseConfig } from "@proctor/core";
import type { Change } from "./change.ts";

/** A change cannot set its own rules, nor choose older ones by where it starts. */
export async function baseConfig({ before, baseTip = before }: Change): Promise<ProctorConfig> {
  return parseConfig((await baseTip.text(CONFIG_FILE)) ?? "");
}
