import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { readTask, writeTask } from "@proctor/core";
import { sampleProject } from "@proctor/score/testing";
import { expect, test } from "vitest";
import { moduleName } from "./module-name.ts";
import { briefFor, readModule } from "./read-module.ts";

const read = (path, source) => readModule(sampleProject({ [path]: source }).root, path);

test("a Python module gives its public declarations, and none of its bodies or comments", async () => {
  const module = await read(
    "shop.py",
    `
    """Sells things.

    More.
    """
    __all__ = ["_kept"]
    RATE = 4711
    LIMIT: int = 4711
    cache = {4711}
    Unit = Literal["kg"]
    class Size(Enum):
        SMALL = 1
    @dataclass
    class Line:
        """A line."""
        price: int = 5
        _secret: int = 4711
        def __init__(self):
            self.notes = [4711]
        @property
        def total(self) -> int:
            '''In cents.'''
            return 4711
        def _hidden(self): ...
    try:
        async def fetch(
            url: str,  # 4711
            *, sep="a  b",
        ) -> dict[str, int]:  # 4711
            def inner(): return 4711
    except ImportError:
        pass
    def _kept(): return 4711
    def _helper():
        """4711"""
    `,
  );
  expect(module.signatures).toEqual([
    "RATE = ...",
    "LIMIT: int",
    'Unit = Literal["kg"]',
    "class Size(Enum):\n    SMALL = 1",
    "@dataclass\nclass Line:\n    price: int = 5\n    def __init__(self)\n    notes = ...\n    @property\n    def total(self) -> int",
    'async def fetch(url: str, *, sep="a  b") -> dict[str, int]',
    "def _kept()",
  ]);
  expect(module.docs).toEqual([
    { name: "", text: "Sells things.\n\nMore." },
    { name: "Line", text: "A line." },
    { name: "Line.total", text: "In cents." },
  ]);
  const brief = briefFor(module);
  expect(brief).toMatchObject({ id: "shop", description: "Sells things.", module: "shop" });
  expect(readTask(writeTask(brief)).task.brief).toEqual(brief);
});

test("a TypeScript module gives its exports and the types that they name", async () => {
  const module = await read(
    "src/shop.ts",
    `
    /** Sells things. */
    import { x } from "./x.ts";
    interface Options { gift: boolean /* 4711 */ }
    type Unused = 4711;
    export type Unit = "kg" | "g";
    export const RATE: number = 4711;
    /**
     * In cents.
     */
    export async function total(lines: number[], { gift }: Options = { gift: false }): Promise<number> { return 4711; }
    export const half = (n: number): number => n / 4711;
    export default class Cart extends Base {
      readonly lines: number[] = [4711];
      private secret = 4711;
      #hidden() { return 4711; }
      /** How many. */
      get size(): number { return 4711; }
    }
    function local(a = 1) { return 4711; }
    export { local as renamed };
    `,
  );
  expect(module.signatures).toEqual([
    "interface Options { gift: boolean }",
    'export type Unit = "kg" | "g"',
    "export const RATE: number",
    "export async function total(lines: number[], { gift }: Options = { gift: false }): Promise<number>",
    "export const half = (n: number): number => …",
    "export default class Cart extends Base {\n  readonly lines: number[];\n  get size(): number;\n}",
    "export function renamed(a = 1)",
  ]);
  expect(module.docs).toEqual([
    { name: "", text: "Sells things." },
    { name: "total", text: "In cents." },
    { name: "Cart.size", text: "How many." },
  ]);
});

test("CommonJS exports are read too", async () => {
  const source =
    "function a(x) { 4711 }\nmodule.exports = { a, b(y) { 4711 }, C: 4711 };\nexports.d = (z) => 4711;";
  expect((await read("a.cjs", source)).signatures).toEqual([
    "export function a(x)",
    "export function b(y)",
    "export const C",
    "export const d = (z) => …",
  ]);
});

test("a link, a path out of the project and a file that does not parse are refused", async () => {
  const { root } = sampleProject({ "real/a.js": "export const a = 1;", "bad.js": "(" });
  symlinkSync("real", join(root, "folder"));
  symlinkSync("real/a.js", join(root, "link.js"));
  for (const path of ["folder/a.js", "link.js", "real/../real/a.js", "bad.js/x.js", "bad.js"]) {
    await expect(readModule(root, path)).rejects.toThrow(`The interface of ${path} cannot be read`);
  }
});

test("a module is named as tests import it", () => {
  const { root } = sampleProject({
    "lib/shop/__init__.py": "",
    "api/pyproject.toml": "",
    "tax/requirements.txt": "",
    "src/ns/pkg/__init__.py": "",
    "plain/pyproject.toml": "",
    "plain/src/__init__.py": "",
    "laid-out/pyproject.toml": '[tool.pytest.ini_options]\r\npythonpath = [\r\n  "src",\r\n]',
    "laid-out/src/__init__.py": "",
  });
  const names = {
    "rates.py": "rates",
    "lib/shop/__init__.py": "shop",
    "lib/shop/tax/rates.py": "shop.tax.rates",
    "src/ns/pkg/rates.py": "ns.pkg.rates",
    "api/app/rates.py": "app.rates",
    "tax/tax.py": "tax",
    "plain/src/rates.py": "src.rates",
    "laid-out/src/shop/rates.py": "shop.rates",
    "my-tools/rates.py": "rates",
    "src/rates.ts": "./src/rates.ts",
  };
  expect(Object.keys(names).map((path) => moduleName(root, path))).toEqual(Object.values(names));
});
