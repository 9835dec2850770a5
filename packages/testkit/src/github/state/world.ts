import { randomBytes, randomInt } from "node:crypto";
import type {
  Account,
  AppRecord,
  AuthorizationCode,
  InstallationRecord,
  InstallationToken,
  RepositoryRecord,
  UserGrant,
} from "./records.ts";

/** Everything that one stand-in knows, apart from what git keeps under `folder`. */
export interface World {
  url: string;
  folder: string;
  maxPageSize: number;
  nextId: () => number;
  accounts: Account[];
  organizationOwners: Map<Account, Account[]>;
  apps: AppRecord[];
  installations: Set<InstallationRecord>;
  repositories: Set<RepositoryRecord>;
  manifestCodes: Map<string, AppRecord>;
  authorizationCodes: Map<string, AuthorizationCode>;
  installationTokens: Map<string, InstallationToken>;
  userGrants: Set<UserGrant>;
}

export const API_PATH = "/api/v3";

export function createWorld(folder: string, maxPageSize: number): World {
  // A random start keeps the ids of stand-ins apart when their tests share a database.
  let lastId = randomInt(1_000_000, 2_000_000_000);
  return {
    url: "",
    folder,
    maxPageSize,
    nextId: () => ++lastId,
    accounts: [],
    organizationOwners: new Map(),
    apps: [],
    installations: new Set(),
    repositories: new Set(),
    manifestCodes: new Map(),
    authorizationCodes: new Map(),
    installationTokens: new Map(),
    userGrants: new Set(),
  };
}

/** GitHub's timestamps stop at the second, so two events can carry the same one. */
export function timestamp(time = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

export function randomHex(length: number): string {
  return randomBytes(length).toString("hex").slice(0, length);
}
