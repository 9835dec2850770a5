import { seal, unseal } from "../app/sealing.ts";

export function sealAddress(repositoryId: string, url: string): Promise<string> {
  return seal(`slack ${repositoryId}`, { url });
}

export async function unsealAddress(repositoryId: string, sealed: string): Promise<string> {
  return ((await unseal(`slack ${repositoryId}`, sealed)) as { url: string }).url;
}
