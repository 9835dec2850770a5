import { execFile } from "node:child_process";
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Mount } from "@proctor/sandbox";
import type { Tree } from "@proctor/score";
import { z } from "zod";
import { holds, readOnly } from "./host-paths.ts";
import { TOOLCHAIN } from "./proctor-files.ts";

const SYSTEM = ["/usr/local/bin", "/usr/bin", "/bin"];
const ASK_MS = 60_000;
const SERVICE_PROGRAMS = ["postgres", "redis-server", "valkey-server"];

/** An editable install may be an import hook, whose folder is not on `sys.path`. */
const ASK_PYTHON = `
import json, site, sys
hooked = [path for name, module in list(sys.modules.items()) if name.startswith("__editable__")
          for path in getattr(module, "MAPPING", {}).values()]
paths = [sys.prefix, sys.base_prefix, *sys.path, *hooked, *[path + ".py" for path in hooked]]
print(json.dumps({"program": sys.executable, "userBase": site.getuserbase(), "paths": paths}))
`;
const ASK_NODE = "JSON.stringify({ program: process.execPath, paths: [] })";

const answerSchema = z.object({
  program: z.string(),
  userBase: z.string().optional(),
  paths: z.array(z.string()),
});

type Answer = z.infer<typeof answerSchema>;

export interface Runtimes {
  mounts: Mount[];
  env: Record<string, string>;
}

/**
 * The Node, Pythons and browsers that the project really uses. Each is asked where it lies, since what is on
 * PATH may be a version manager's shim.
 */
export async function findRuntimes(tree: Tree): Promise<Runtimes> {
  const environments = [...tree.sharedFolders, ...tree.links]
    .map((path) => join(tree.root, path))
    .filter((folder) => existsSync(join(folder, "bin/python")));
  const hasPython = tree.files.some((file) => /\.py$|(^|\/)pyproject\.toml$/.test(file));
  const askPython = (program: string) => ask(program, ["-c", ASK_PYTHON]);
  const [node, python, ...own] = await Promise.all([
    ask("node", ["-p", ASK_NODE]),
    hasPython ? askPython("python").then((found) => found ?? askPython("python3")) : undefined,
    ...environments.map((folder) => askPython(join(realpathSync(folder), "bin/python"))),
  ]);

  // One folder may hold both, as conda's does, and must not hide the other that was chosen.
  const pair = [node?.program, python?.program];
  const hidesPython = ["python", "python3"].some(
    (name) => node && existsSync(join(node.program, "..", name)),
  );
  const onPath = [...(hidesPython ? pair.toReversed() : pair), ...SERVICE_PROGRAMS.map(findOnPath)];
  const programs = [...onPath, process.execPath].filter((it) => it !== undefined);
  const prefixes = programs.map((program) => dirname(dirname(realpathSync(program))));
  const browsers = process.env.PLAYWRIGHT_BROWSERS_PATH ?? join(homedir(), ".cache/ms-playwright");
  const { PROCTOR_BROWSER } = process.env;
  const paths = [
    TOOLCHAIN,
    browsers,
    ...linksTo(PROCTOR_BROWSER ?? "").map((program) => dirname(program)),
    ...prefixes.flatMap((prefix) => [join(prefix, "bin"), join(prefix, "lib")]),
    ...[python, ...own].flatMap((it) => (it ? [...it.paths, ...linksTo(it.program)] : [])),
    ...programs.flatMap(linksTo),
  ].filter((path) => path.startsWith("/") && !holds(tree.root, path) && !holds(path, tree.root));
  // The system's folder holds a Node and a Python too, which must not stand before the project's.
  const chosen = onPath.flatMap((it) => (it && !SYSTEM.includes(dirname(it)) ? dirname(it) : []));
  const folders = new Set([
    ...chosen,
    ...SYSTEM,
    dirname(process.execPath),
    join(TOOLCHAIN, "bin"),
  ]);
  return {
    mounts: readOnly(paths),
    env: {
      PATH: [...folders].join(delimiter),
      PLAYWRIGHT_BROWSERS_PATH: browsers,
      ...(PROCTOR_BROWSER && { PROCTOR_BROWSER }),
      ...(python?.userBase && { PYTHONUSERBASE: python.userBase }),
    },
  };

  async function ask(program: string, args: string[]): Promise<Answer | undefined> {
    try {
      const env = { ...process.env, PYTHONPATH: undefined, PYTHONDONTWRITEBYTECODE: "1" };
      const options = { cwd: tree.root, env, timeout: ASK_MS };
      const { stdout } = await promisify(execFile)(program, args, options);
      return answerSchema.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""));
    } catch {
      // The job then says which runner is missing.
      return undefined;
    }
  }
}

function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(folder, name)).find((path) => existsSync(path));
}

/** A program's path, and each that it leads to on the way to the real file. */
function linksTo(path: string): string[] {
  if (!existsSync(path)) return [];
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [path, ...linksTo(resolve(realpathSync(dirname(path)), readlinkSync(path)))];
}
