import module from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import "./group-by.ts";

// Optimising the Python grammar costs more than it saves, except on the largest repositories.
setFlagsFromString("--wasm-tiering-budget=2000000000");

// Node 20 has no compile cache. It covers only what loads afterwards, hence the late import.
module.enableCompileCache?.(join(import.meta.dirname, "compile-cache"));
await import("./run-program.ts");
