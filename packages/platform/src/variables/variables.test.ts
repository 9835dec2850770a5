import { withTenant } from "@proctor/db";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  InvalidInputError,
  addRepository,
  listVariables,
  removeVariable,
  setVariable,
} from "../index.ts";
import { seedOrganization } from "../testing/seed.ts";
import { readTables } from "../testing/tables.ts";
import { startTestServices } from "../testing/test-services.ts";
import { readVariables } from "./read-variables.ts";

let services;
beforeAll(async () => {
  process.env.PROCTOR_ENCRYPTION_KEY = crypto.randomUUID();
  services = await startTestServices();
});
afterAll(() => services.stop());

async function seed() {
  const admin = await seedOrganization();
  const { organizationId } = admin;
  const { id } = (await addRepository(admin, { organizationId, source: "/srv/shop" })).repository;
  return {
    admin,
    id,
    set: (name, value) => setVariable(admin, id, { name, value }),
    read: () => withTenant(organizationId, (tx) => readVariables(tx, id)),
  };
}

test("a variable is added, replaced and removed, and only a worker can read its value", async () => {
  const { admin, id, set, read } = await seed();
  await set("API_KEY", "first secret");
  await set(" API_KEY\t", "second secret");
  await setVariable(admin, id.toUpperCase(), { name: "NODE_ENV", value: "third secret" });
  expect(await read()).toEqual({ API_KEY: "second secret", NODE_ENV: "third secret" });
  expect(JSON.stringify(await readTables(services, admin.organizationId))).not.toContain(" secret");

  await removeVariable(admin, id, "NODE_ENV");
  expect(await listVariables(admin, id)).toEqual([
    { name: "API_KEY", updatedAt: expect.any(Date) },
  ]);
});

test("a value arrives as it was typed, whatever the browser did to its line ends", async () => {
  const { set, read } = await seed();
  const typed = " -----BEGIN KEY-----\n\n$HOME 'é' \"😀\" \\n=\n";
  await set("KEY", typed.replaceAll("\n", "\r\n"));
  await set("LARGEST", "\r\n".repeat(16_384));
  expect(await read()).toEqual({ KEY: typed, LARGEST: "\n".repeat(16_384) });
});

test("what would steer a run or cannot be in an environment is refused, and nothing is lost", async () => {
  const { set, read } = await seed();
  await set("KEY", "kept");
  const reserved = "PATH path HOME TMPDIR LD_PRELOAD NODE_OPTIONS PROCTOR_JEST PYTHONPATH BASH_ENV";
  const refused = [
    ...`${reserved} __proto__`.split(" ").map((name) => [name, "x", "is reserved"]),
    ...["", "1ST", "A B", "A=b", "A\0", "É"].map((name) => [name, "x", "letters, digits and _"]),
    ["A".repeat(101), "x", "100 characters"],
    ["KEY", "", "Give a value"],
    ["KEY", "a\0b", "NUL"],
    ["KEY", "é".repeat(8193), "16 KiB"],
  ];
  for (const [name, value, reason] of refused) {
    const error = await set(name, value).catch((thrown) => thrown);
    expect(error, name).toBeInstanceOf(InvalidInputError);
    expect(error.message).toContain(reason);
  }
  expect(await read()).toEqual({ KEY: "kept" });
});

test("no more than 50 are stored, even when asked for at once, and those can still be replaced", async () => {
  const { set, read } = await seed();
  const outcomes = await Promise.allSettled(
    Array.from({ length: 55 }, (_, n) => set(`V${n}`, "x")),
  );
  const reasons = outcomes.flatMap(({ reason }) => (reason ? [reason.message] : []));
  expect(reasons).toEqual(Array(5).fill("A repository can have at most 50 test variables."));
  const [name] = Object.keys(await read());
  await set(name, "replaced");
  expect((await read())[name]).toBe("replaced");
});
