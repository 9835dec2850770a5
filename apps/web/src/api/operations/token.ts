import { TOKEN_SCOPES, revokeToken } from "@proctor/platform";
import { z } from "zod";
import { operation } from "../operation.ts";

const tokenSchema = z
  .object({
    name: z.string(),
    owner: z.string(),
    organization: z.object({ id: z.string(), name: z.string() }),
    repositoryId: z.string().nullable().describe("Null unless it is for one repository."),
    scopes: z.array(z.enum(TOKEN_SCOPES)),
    expiresAt: z.date().nullable(),
  })
  .meta({ id: "Token" });

export const TOKEN_OPERATIONS = [
  operation(
    {
      id: "getToken",
      summary: "Describe the token in use",
      method: "GET",
      path: "/token",
      scope: null,
      response: tokenSchema,
    },
    async ({ token, owner, organization }) => ({ ...token, owner, organization }),
  ),
  operation(
    {
      id: "revokeToken",
      summary: "Revoke the token in use",
      method: "DELETE",
      path: "/token",
      scope: null,
    },
    ({ viewer, organization, token }) => revokeToken(viewer, organization.id, token.id),
  ),
];
