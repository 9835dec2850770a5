export interface GitHubUrls {
  web: string;
  api: string;
}

/** github.com, unless the settings name an Enterprise host. Neither ends in a slash. */
export function githubUrls(env: NodeJS.ProcessEnv = process.env): GitHubUrls {
  const web = urlSetting(env, "PROCTOR_GITHUB_URL") ?? "https://github.com";
  const { host } = new URL(web);
  const isCloud = host === "github.com" || host.endsWith(".ghe.com");
  const usualApi = isCloud ? `https://api.${host}` : `${web}/api/v3`;
  return { web, api: urlSetting(env, "PROCTOR_GITHUB_API_URL") ?? usualApi };
}

function urlSetting(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const url = URL.parse(text);
  if (!url?.protocol.match(/^https?:$/)) {
    throw new Error(`${name} must look like https://github.example.com.`);
  }
  return url.href.replace(/\/+$/, "");
}

/** On an Enterprise host, "public" usually means open to whoever can sign in to that host. */
export function servesAnonymousReaders(env: NodeJS.ProcessEnv = process.env): boolean {
  return (
    githubUrls(env).web === "https://github.com" || env.PROCTOR_GITHUB_ANONYMOUS?.trim() === "1"
  );
}
