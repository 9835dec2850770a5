import { type SecureContext, createSecureContext } from "node:tls";
import { type Destination, destinationOf } from "./address-rule.ts";

export interface SignIn {
  /** It goes with requests to this URL and below. */
  url: string;
  /** The header's value. */
  authorization: string;
}

/** Credentials that the proxy adds on the way out, so that no sandbox ever holds them. */
export interface SignIns {
  /** In PEM. The sandbox must trust it, since the proxy answers in those registries' place. */
  authority: string;
  context: SecureContext;
  /** Whether the proxy must open a tunnel to this place, to add a header. */
  opens(destination: Destination): boolean;
  authorizationFor(method: string | undefined, url: URL): string | undefined;
}

export async function signInsFor(list: readonly SignIn[]): Promise<SignIns> {
  const longestFirst = list
    .map(({ url, authorization }) => ({
      prefix: new URL(url).href.replace(/\/*$/, "/"),
      authorization,
    }))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const secure = longestFirst.flatMap(
    ({ prefix }) => (prefix.startsWith("https:") && destinationOf(prefix)) || [],
  );
  // Loaded late, since few runs need it.
  const { issueCertificate } = await import("./issue-certificate.ts");
  const { authority, cert, key } = await issueCertificate(secure.map(({ host }) => host));
  return {
    authority,
    context: createSecureContext({ cert, key }),
    opens: ({ host, port }) => secure.some((each) => each.host === host && each.port === port),
    // An install script can make requests too, and is not to publish or delete with them.
    authorizationFor: (method, { origin, pathname }) =>
      method === "GET" || method === "HEAD"
        ? longestFirst.find(({ prefix }) => `${origin}${pathname}/`.startsWith(prefix))
            ?.authorization
        : undefined,
  };
}
