import { join } from "node:path";
import { ROOT } from "../../bootstrap/paths.mjs";
import { launch } from "../processes/launch.ts";
import { installTestPython } from "../set-up/test-python.ts";
import {
  composeProblems,
  installDeploymentTools,
  kubernetesProblems,
} from "./deployment-problems.ts";

await launch(async (supervisor) => {
  const infra = join(ROOT, "infra");
  const tools = await installDeploymentTools(supervisor);
  const problems = [
    ...composeProblems(infra, tools),
    ...kubernetesProblems(infra, tools, await installTestPython(supervisor)),
  ];
  for (const problem of problems) console.error(problem);
  return problems.length === 0 ? 0 : 1;
});
