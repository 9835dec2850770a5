import type { NextConfig } from "next";
import { TOO_LONG } from "./src/limits/body-limit.ts";

const SECURITY_HEADERS = {
  // Under no-referrer a plain form posts `Origin: null`, which Next refuses as a forgery.
  "Referrer-Policy": "same-origin",
  "X-Robots-Tag": "noindex, nofollow",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
};

const SIGN_IN_LINK = { source: "/sign-in", has: [{ type: "query" as const, key: "secret" }] };

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  serverExternalPackages: ["pg", "bullmq", "ioredis", "@prisma/client", "@prisma/adapter-pg"],
  // Whatever unfurls a link reads only the head, so its tags must not be streamed in later.
  htmlLimitedBots: /bot|preview|facebookexternalhit|whatsapp|^(?!mozilla)/i,
  images: { unoptimized: true },
  // `npm test` checks the types, so a start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // The upgrade reminder would make the build ask the network.
    agentUpgrade: false,
    // All that is kept of a body of undeclared length: enough for the proxy to see that it is too long.
    proxyClientMaxBodySize: "2mb",
  },

  headers: async () => [
    {
      source: "/:path*",
      headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })),
    },
    // These are there to be shown on other sites.
    ...["/repositories/:id/badge.svg", "/:path*/preview.png"].map((source) => ({
      source,
      headers: [{ key: "Cross-Origin-Resource-Policy", value: "cross-origin" }],
    })),
    // Each of these pages says for itself whether it may be indexed.
    ...["/", "/sample", "/docs/:path*"].map((source) => ({
      source,
      headers: [{ key: "X-Robots-Tag", value: "all" }],
    })),
    // These carry a secret in the address.
    ...[SIGN_IN_LINK, { source: "/share/:token*" }].map((address) => ({
      ...address,
      headers: [{ key: "Referrer-Policy", value: "no-referrer" }],
    })),
  ],

  rewrites: async () => ({
    beforeFiles: [
      // Webhooks and the API have limits of their own.
      {
        source: "/((?!api/(?:github|stripe)/webhook$|api/(?:v1|reports)/.).*)",
        has: [TOO_LONG],
        destination: "/api/too-large",
      },
      // A page cannot set a cookie, so the sign-in link is answered by a route.
      { ...SIGN_IN_LINK, destination: "/api/local-sign-in" },
    ],
  }),
};

export default config;
