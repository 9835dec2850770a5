import { type Project, VITEST, packageJson } from "./project.ts";

const FUNCTIONS_PER_MODULE = 5;

const DIALECTS = {
  pytest: {
    setUp: {
      "pytest.ini": "[pytest]\ntestpaths = tests\n",
      "pyproject.toml": '[project]\nname = "tariffs"\nversion = "1"\n',
      "src/tariffs/__init__.py": "",
    },
    sourcePath: (module: string) => `src/tariffs/${module}.py`,
    testPath: (module: string) => `tests/test_${module}.py`,
    imports: (module: string) => `from tariffs import ${module} as tariff\n`,
    source: (rate: number) => `
def price${rate}(units, member):
    if units < 0:
        raise ValueError(units)
    total = units * ${rate} + 7
    if member and total >= 100:
        total -= 10
    return total
`,
    test: (rate: number) => `
def test_price${rate}_for_a_guest():
    assert tariff.price${rate}(3, False) == ${3 * rate + 7}

def test_price${rate}_for_a_member():
    assert tariff.price${rate}(100, True) == ${100 * rate - 3}
`,
  },
  vitest: {
    setUp: {
      "package.json": packageJson(VITEST, { type: "module" }),
      "vitest.config.js": "export default {};\n",
    },
    sourcePath: (module: string) => `src/${module}.ts`,
    testPath: (module: string) => `tests/${module}.test.ts`,
    imports: (module: string) =>
      `import { expect, test } from "vitest";\nimport * as tariff from "../src/${module}.ts";\n`,
    source: (rate: number) => `
export function price${rate}(units: number, member: boolean): number {
  if (units < 0) throw new RangeError();
  let total = units * ${rate} + 7;
  if (member && total >= 100) total -= 10;
  return total;
}
`,
    test: (rate: number) => `
test("price${rate} for a guest", () => expect(tariff.price${rate}(3, false)).toBe(${3 * rate + 7}));
test("price${rate} for a member", () => expect(tariff.price${rate}(100, true)).toBe(${100 * rate - 3}));
`,
  },
};

export type GeneratedRunner = keyof typeof DIALECTS;

/** Like modules with like tests, so that two sizes differ in nothing but size. */
export function generatedProject(runner: GeneratedRunner, modules: number): Project {
  const dialect = DIALECTS[runner];
  const overrides: Record<string, string> = { ...dialect.setUp };
  const files: string[] = [];
  for (let index = 0; index < modules; index++) {
    const module = `zone${index}`;
    const first = 2 + index * FUNCTIONS_PER_MODULE;
    const rates = Array.from({ length: FUNCTIONS_PER_MODULE }, (_, step) => first + step);
    files.push(dialect.sourcePath(module));
    overrides[dialect.sourcePath(module)] = rates.map(dialect.source).join("");
    overrides[dialect.testPath(module)] =
      dialect.imports(module) + rates.map(dialect.test).join("");
  }
  const name = `generated-${runner}-${modules}`;
  return { name, origin: { kind: "generated" }, runner, files, tests: "tests", overrides };
}
