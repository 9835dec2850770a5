import { type ModelRole, type ProviderName, RunFailure, modelChoiceText } from "@proctor/core";
import type { ModelAccess, ModelSettings } from "../settings/model-settings.ts";

/** The providers' own clients take a base URL with or without its version, and so does Proctor. */
const HOMES: Partial<Record<ProviderName, { origin: string; version: string }>> = {
  anthropic: { origin: "https://api.anthropic.com", version: "v1" },
  openai: { origin: "https://api.openai.com/v1", version: "" },
  gemini: { origin: "https://generativelanguage.googleapis.com", version: "v1beta" },
};

/** With both given, the SDK looks for neither in the environment. */
export interface Destination extends ModelAccess {
  key: string;
  baseUrl: string;
}

export function destinationFor({ roles }: ModelSettings, role: ModelRole): Destination {
  const access = roles[role];
  if (access) return checkAccess(access);
  const message = `No model is chosen for the role "${role}".`;
  throw new RunFailure({ kind: "no-model", message, advice: "Choose one in the settings." });
}

function checkAccess(access: ModelAccess): Destination {
  const home = HOMES[access.provider];
  const key = access.key?.trim() ?? "";
  const name = modelChoiceText(access);
  const refuse = (message: string, advice: string) =>
    new RunFailure({ kind: "model-refused", message, advice });
  if ((home && !key) || /[^!-~]/.test(key)) {
    throw refuse(
      `The key for ${name} is empty, or holds a space or a character that no key has.`,
      `Copy it again into ${access.keySource ?? "the settings"}.`,
    );
  }

  const url = URL.parse(access.baseUrl ?? home?.origin ?? "");
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw refuse(
      `The base URL for ${name} cannot be used.`,
      "Give one such as http://127.0.0.1:8080/v1, with no password or query in it.",
    );
  }
  const parts = url.pathname.split("/").filter(Boolean);
  const version = home?.version || (parts.length === 0 ? "v1" : "");
  if (version && !/^v\d/.test(parts.at(-1) ?? "")) parts.push(version);
  return { ...access, key, baseUrl: [url.origin, ...parts].join("/") };
}
