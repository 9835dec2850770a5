import { launch } from "./processes/launch.ts";
import { buildCli } from "./set-up/build.ts";

await launch(async (supervisor) => {
  await buildCli(supervisor);
  return 0;
});
