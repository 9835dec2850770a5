import { expect, test } from "vitest";
import { parseConfig } from "./proctor-config.ts";

function mistakes(rooms) {
  try {
    parseConfig(`rooms:\n  ${rooms}`);
  } catch (error) {
    return error.failure.details;
  }
  return [];
}

test("paths and numbers are read as people type them", () => {
  const { rooms } = parseConfig(`
rooms:
  scenarios: .\\qa\\tasks\\
  bundle: ./docs/
  fixtures: { ~/.app/: ./qa/home }
  limits: { turns: "12", dollars: $0.50 }
  apps:
    shop: { web: npm start, port: "8080", env: { DEBUG: true } }
`);
  expect(rooms).toMatchObject({
    scenarios: "qa/tasks",
    bundle: ["docs"],
    fixtures: { "~/.app": "qa/home" },
    limits: { turns: 12, minutes: 15, dollars: 0.5 },
  });
  expect(rooms.apps.get("shop")).toMatchObject({
    kind: "web",
    command: "npm start",
    port: 8080,
    env: { DEBUG: "true" },
  });
});

test.each([
  ["bundle: ../secrets", "rooms.bundle: Expected a path inside the repository"],
  ["rules: /etc/passwd", "rooms.rules: Expected a path inside the repository"],
  ["scenarios: ./", "rooms.scenarios: Expected a folder of their own"],
  ["fixtures: { task.md: a }", "rooms.fixtures.task.md: Expected a place in the room"],
  ["fixtures: { ~/../x: a }", "rooms.fixtures.~/../x: Expected a place in the room"],
  ["apps: { a: { cli: x, web: y } }", "rooms.apps.a: Expected one of cli, mcp, terminal, web"],
  ["apps: { a: { help: x } }", "rooms.apps.a: Expected one of cli, mcp, terminal, web"],
  ["apps: { a: { cli: x, colums: 80 } }", "Did you mean columns?"],
  ["variants: { ../a: }", "A name has up to 40"],
  [
    "screens: { cart: { app: shop } }",
    "rooms.screens.cart.app: Expected the name of a terminal or web app",
  ],
  ["bundel: docs", "Did you mean bundle?"],
])("%s is refused", (typed, message) => {
  expect(mistakes(typed)).toEqual([expect.stringContaining(message)]);
});
