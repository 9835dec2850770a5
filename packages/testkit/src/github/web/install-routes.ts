import { changeSelection, findInstallation, installApp } from "../changes/installations.ts";
import { orNotFound, Refusal } from "../http/refusal.ts";
import { type Call, readForm, route } from "../http/route.ts";
import { findAccount } from "../state/accounts.ts";
import type { AppRecord, InstallationRecord } from "../state/records.ts";
import { findRepository, fullName } from "../state/repositories.ts";
import { escapeHtml, page, redirect } from "./page.ts";

export const installRoutes = [
  route("GET", "/apps/:slug/installations/new", showChoices),
  route("POST", "/apps/:slug/installations/new", install),
];

function showChoices(call: Call): Response {
  const { world } = call;
  const groups = world.accounts
    .filter(({ type }) => type !== "Bot")
    .map((account) => {
      const boxes = [...world.repositories]
        .filter(({ owner }) => owner === account)
        .map((repository) => choice("checkbox", "repository", fullName(repository)));
      return `<fieldset>${choice("radio", "account", account.login)}${boxes.join("")}</fieldset>`;
    });
  const form = `<form method="post">${groups.join("")}<button>Install</button></form>`;
  return page(`Install ${namedApp(call).name}`, form);
}

function choice(type: string, name: string, value: string): string {
  const text = escapeHtml(value);
  return `<p><label><input type="${type}" name="${name}" value="${text}">${text}</label></p>`;
}

async function install(call: Call): Promise<Response> {
  const { world } = call;
  const app = namedApp(call);
  const form = await readForm(call);
  const chosen = form.getAll("repository").map((name) => orNotFound(findRepository(world, name)));
  const account = findAccount(world, form.get("account") ?? "") ?? chosen[0]?.owner;
  if (!account || chosen.length === 0 || chosen.some(({ owner }) => owner !== account)) {
    throw new Refusal(422, "Choose one account, and at least one of its repositories.");
  }
  const existing = findInstallation(world, app, account);
  if (existing) {
    await call.send(changeSelection(world, existing, "added", chosen));
    return finish(call, existing, "update");
  }
  const { installation, notices } = installApp(world, app, account, chosen);
  await call.send(notices);
  return finish(call, installation, "install");
}

function finish(call: Call, { app, id }: InstallationRecord, action: "install" | "update") {
  if (app.setupUrl === undefined || (action === "update" && !app.setupOnUpdate)) {
    return page(`${app.name} is installed`);
  }
  const state = call.query.get("state");
  return redirect(app.setupUrl, { installation_id: String(id), setup_action: action, state });
}

function namedApp({ world, param }: Call): AppRecord {
  return orNotFound(world.apps.find(({ slug }) => slug === param("slug")));
}
