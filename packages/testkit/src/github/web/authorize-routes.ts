import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readForm, route } from "../http/route.ts";
import { findAccount } from "../state/accounts.ts";
import { randomHex } from "../state/world.ts";
import { escapeHtml, page, redirect } from "./page.ts";

export const authorizeRoutes = [
  route("GET", "/login/oauth/authorize", (call) => {
    const { app } = readAuthorization(call);
    const buttons = call.world.accounts
      .filter(({ type }) => type === "User")
      .map(({ login }) => escapeHtml(login))
      .map((login) => `<p><button name="login" value="${login}">${login}</button></p>`);
    return page(`Authorize ${app.name}`, `<form method="post">${buttons.join("")}</form>`);
  }),
  route("POST", "/login/oauth/authorize", async (call) => {
    const { world, query } = call;
    const authorization = readAuthorization(call);
    const form = await readForm(call);
    const user = orNotFound(findAccount(world, form.get("login") ?? ""));
    const code = randomHex(20);
    world.authorizationCodes.set(code, { ...authorization, user });
    const iss = `${world.url}/login/oauth`;
    return redirect(authorization.redirectUri, { code, state: query.get("state"), iss });
  }),
];

function readAuthorization({ world, query }: Call) {
  const app = orNotFound(world.apps.find(({ clientId }) => clientId === query.get("client_id")));
  const redirectUri = query.get("redirect_uri") ?? app.callbackUrls[0];
  if (redirectUri === undefined || !app.callbackUrls.includes(redirectUri)) {
    throw new Refusal(400, "The redirect_uri is not associated with this application.");
  }
  const challenge = query.get("code_challenge");
  if (challenge !== null && query.get("code_challenge_method") !== "S256") {
    throw new Refusal(400, "The code_challenge_method must be S256.");
  }
  return { app, redirectUri, challenge };
}
