import { serviceUrl } from "@proctor/platform";

export function pageUrl(path: string): string {
  return serviceUrl() + path;
}
