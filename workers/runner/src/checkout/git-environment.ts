type Environment = Record<string, string>;

/** Git's own variables can point it at another repository, so only these are passed on. */
const CONNECTION_SETTING = /^GIT_(SSL_|SSH|PROXY_|HTTP_|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/;
const PROCTOR_SETTING = /^(DATABASE_URL|REDIS_URL|AUTH_SECRET|PROCTOR_)/;

export function localEnvironment({ PATH = "" }: NodeJS.ProcessEnv): Environment {
  return { PATH, LC_ALL: "C", GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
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
