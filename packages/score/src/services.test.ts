import { expect, test } from "vitest";
import { sampleProject } from "./testing/sample-project.ts";
import { verdictsOf } from "./testing/verdicts.ts";

const CONNECT = `import pg from "pg";\nconst pool = new pg.Pool({ connectionString: process.env.SHOP_DB });`;

/** Its tests never clean up or close their pool, so they pass only on the data that set-up left. */
const SHOP = {
  "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
  ".gitignore": "generated.js",
  "proctor.yaml": `
    services: [postgres]
    env:
      SHOP_DB: postgresql://postgres@127.0.0.1:\${PGPORT}/test
    setup:
      - echo 'export const TABLE = "stock";' > generated.js
      - node scripts/migrate.js
  `,
  "scripts/migrate.js": `${CONNECT}
await pool.query("CREATE TABLE stock (count int); INSERT INTO stock VALUES (10)");
await pool.end();`,
  "stock.js": `${CONNECT}
import { TABLE } from "./generated.js";
export async function take(wanted) {
  const { rows } = await pool.query(\`UPDATE \${TABLE} SET count = count - $1 RETURNING count\`, [wanted * 2]);
  return rows[0].count >= 0 ? rows[0].count : null;
}`,
  "stock.test.js": `
    import { expect, test } from "vitest";
    import { take } from "./stock.js";
    test("takes pairs", async () => expect(await take(2)).toBe(6));
  `,
};

test("every run starts from the data that set-up left, in each of two runners", async () => {
  const project = sampleProject(SHOP);
  project.commit();
  const report = await project.score({ workers: 2 });
  expect(report.testFiles["stock.test.js"].tests).toHaveLength(1);
  expect(report.proctor.flakyTests).toEqual([]);
  expect(Object.keys(report.files)).toEqual(["stock.js"]);
  const verdicts = Object.entries(verdictsOf(report));
  const verdictOf = (part) => verdicts.find(([edit]) => edit.includes(part))?.[1];
  expect(["wanted / 2", "count > 0", "return false ?", "return true ?"].map(verdictOf)).toEqual([
    "caught",
    "missed",
    "caught",
    "missed",
  ]);
});

test("a set-up command that fails is named, with what it printed", async () => {
  const project = sampleProject({ ...SHOP, "proctor.yaml": "setup: echo no schema && false" });
  await expect(project.score()).rejects.toMatchObject({
    failure: { kind: "setup-failed", details: ["echo no schema && false", "no schema"] },
  });
});
