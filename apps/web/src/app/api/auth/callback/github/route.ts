import { github } from "../../../../../access/github-sign-in.ts";

/** The one address of next-auth's that is served: the rest is done by server actions. */
export const { GET } = github.handlers;
