import type { Options } from "./options.ts";
import { toolsFor } from "./parts/compare.ts";
import { SCALE_PAIRS } from "./parts/scale.ts";
import { openWorkspace, startCold } from "./projects/workspace.ts";

/** Does now what a measuring run would do on the way. Tells whether everything installed. */
export async function installAll(options: Options): Promise<boolean> {
  const generated = options.parts.includes("scale") ? SCALE_PAIRS.flat() : [];
  let installed = true;
  for (const project of [...options.projects, ...generated]) {
    console.error(`Installing ${project.name}`);
    const workspace = await openWorkspace(project, options.folder);
    const tools = generated.includes(project) ? [] : toolsFor(project, options);
    for (const packages of [[], ...tools.map((tool) => tool.packages(project))]) {
      try {
        (await startCold(workspace, packages))[Symbol.dispose]();
      } catch (error) {
        console.error(String(error));
        installed = false;
      }
    }
  }
  return installed;
}
