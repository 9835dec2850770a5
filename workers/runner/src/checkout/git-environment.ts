type Environment = Record<string, string>;

/** Git's own variables can point it at another repository, so only these are passed on. */
const CONNECTION_SETTING = /^GIT_(SSL_|SSH|PROXY_|HTTP_|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/;
const PROCTOR_SETTING = /^(DATABASE_URL|REDIS_URL|AUTH_SECRET|PROCTOR_)/;

export function localEnvironment({ PATH = "" }: NodeJS.ProcessEnv): Environment {
  return { PATH, LC_ALL: "C", GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
}

/** Sends a token to the source's own host, from the environment, where no file or argument holds it. */
export function tokenEnvironment(source: string, token: string): Environment {
  const basic = Buffer.from(`x-access-token:${token}`).toString("base64");
  return {
    GIT_CONFIG_COUNT: "2",
    // Were the token refused, the credentials of whoever runs the worker must not be tried.
    GIT_CONFIG_KEY_0: "credential.helper",
    GIT_CONFIG_VALUE_0: "",
    GIT_CONFIG_KEY_1: `http.${new URL(source).origin}/.extraHeader`,
    GIT_CONFIG_VALUE_1: `Authorization: Basic ${basic}`,
  };
}

/** Credential helpers and the SSH agent work as they do for the user, but nothing may ask. */
export function remoteEnvironment(env: NodeJS.ProcessEnv): Environment {
  const inherited = Object.entries(env).flatMap(([name, value]) => {
    const isKept = name.startsWith("GIT_")
      ? CONNECTION_SETTING.test(name)
      : !PROCTOR_SETTING.test(name);
    return isKept && value !== undefined ? [[name, value] as const] : [];
  });
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: "C",
    GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_ASKPASS: "",
    GCM_INTERACTIVE: "never",
    // With no terminal either, ssh has no way to ask.
    SSH_ASKPASS_REQUIRE: "never",
  };
}
