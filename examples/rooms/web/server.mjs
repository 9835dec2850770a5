import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";

const members = JSON.parse(readFileSync(join(homedir(), "members.json"), "utf8"));
const escaped = (text) => String(text).replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const page = (title, body) => `<!doctype html><html lang="en"><title>${title}</title>
<body style="font: 18px sans-serif; margin: 2em">
<nav><a href="/">Members</a> <a href="/settings">Settings</a> <a href="/help">Help</a></nav>
<h1>${title}</h1>${body}`;

const items = members.map(
  ({ card, joined }) => `<li>Card ${escaped(card)}, since ${escaped(joined)}`,
);
const rows = members.map(({ card, joined }) => `${card},${joined}\n`);
const html = { "content-type": "text/html; charset=utf-8" };

const routes = new Map([
  ["/", [html, page("Members", `<ul>${items.join("")}</ul>`)]],
  [
    "/settings",
    [html, page("Settings", '<form action="/members.csv"><button>Download CSV</button></form>')],
  ],
  ["/help", [html, readFileSync(new URL("help.html", import.meta.url))]],
  [
    "/members.csv",
    [
      { "content-disposition": "attachment; filename=members.csv" },
      `card,joined\n${rows.join("")}`,
    ],
  ],
]);

createServer((request, response) => {
  const [headers, body] = routes.get(request.url.split("?")[0]) ?? [];
  response.writeHead(body ? 200 : 404, headers).end(body);
}).listen(process.env.PORT, "127.0.0.1");
