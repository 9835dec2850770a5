import { orNotFound } from "../http/refusal.ts";
import { type Call, parseJson, readForm, route, validate } from "../http/route.ts";
import { findAccount } from "../state/accounts.ts";
import { registerApp } from "../state/apps.ts";
import { manifestSchema } from "../state/manifest.ts";
import { randomHex } from "../state/world.ts";
import { escapeHtml, page, redirect } from "./page.ts";

export const manifestRoutes = [
  route("POST", "/settings/apps/new", receiveManifest),
  route("POST", "/organizations/:login/settings/apps/new", (call) => {
    const account = findAccount(call.world, call.param("login"));
    orNotFound(account?.type === "Organization" ? account : undefined);
    return receiveManifest(call);
  }),
];

async function receiveManifest(call: Call): Promise<Response> {
  const form = await readForm(call);
  const text = form.get("manifest") ?? "";
  const manifest = validate(manifestSchema, parseJson(text));
  if (!form.has("confirmed")) {
    return page(
      `Register ${manifest.name}`,
      `<form method="post">
        <input type="hidden" name="manifest" value="${escapeHtml(text)}">
        <button name="confirmed" value="yes">Create GitHub App</button>
      </form>`,
    );
  }
  const code = randomHex(40);
  call.world.manifestCodes.set(code, registerApp(call.world, manifest));
  if (manifest.redirect_url === undefined) return page(`${manifest.name} was created`);
  return redirect(manifest.redirect_url, { code, state: call.query.get("state") });
}
