import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlDriverAdapter,
} from "@prisma/driver-adapter-utils";
import type { ConstructorOptions, SchemaEngine, SchemaFilter } from "@prisma/schema-engine-wasm";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { connectForEngine } from "./engine-connection.ts";
import { createScratchDatabase } from "./scratch-database.ts";

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { __wbindgen_start(): void } };
};

export const NO_FILTERS: SchemaFilter = { externalTables: [], externalEnums: [] };

let loaded = false;

/** The package's own entry point imports the wasm as a module, which Node warns about. */
function loadEngine(): void {
  if (loaded) return;
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
  const code = new WebAssembly.Module(readFileSync(join(dirname(entry), "schema_engine_bg.wasm")));
  const { exports } = new WebAssembly.Instance(code, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(exports);
  // A panic surfaces as "unreachable"; its message only ever goes here.
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  exports.__wbindgen_start();
  loaded = true;
}

/** Runs `work` with Prisma's schema engine and the session that it uses, then cleans up. */
export async function withSchemaEngine<T>(
  url: string,
  schema: string,
  work: (engine: SchemaEngine, session: SqlDriverAdapter) => Promise<T>,
): Promise<T> {
  loadEngine();
  const cleanUps: (() => Promise<void>)[] = [];
  // The engine reports a failed script without Postgres's own message.
  let scriptError: unknown;
  async function connect(to: string): Promise<SqlDriverAdapter> {
    const connection = await connectForEngine(to, (error) => (scriptError ??= error));
    cleanUps.unshift(() => connection.dispose());
    return connection;
  }

  try {
    const session = await connect(url);
    const adapters = bindMigrationAwareSqlAdapterFactory({
      provider: session.provider,
      adapterName: session.adapterName,
      connect: async () => session,
      async connectToShadowDb() {
        const shadow = await createScratchDatabase(url);
        cleanUps.unshift(() => shadow.drop());
        return connect(shadow.url);
      },
    });
    const options: ConstructorOptions = { datamodels: [["schema.prisma", schema]] };
    return await work(await bindings.SchemaEngine.new(options, () => {}, adapters), session);
  } catch (error) {
    throw scriptError ?? error;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
