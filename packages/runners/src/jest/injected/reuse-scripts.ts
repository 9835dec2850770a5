import vm from "node:vm";

type Import = (...request: unknown[]) => unknown;

interface Options {
  filename?: string;
  importModuleDynamically?: unknown;
  parsingContext?: vm.Context;
}

interface Compiled {
  source: string;
  script: vm.Script;
  /** That of the environment which used the script last. Earlier ones have been torn down. */
  import: Import;
}

/**
 * Jest compiles every module again for each environment, itself included. A script belongs to no
 * one context and keeps its bytecode, so reusing it makes a new environment several times cheaper.
 */
export function reuseScripts(): void {
  const { Script, compileFunction } = vm;
  const compiled = new Map<string, Compiled>();
  const isJests = (options: Options | undefined): options is Options & { filename: string } =>
    typeof options?.filename === "string" && typeof options.importModuleDynamically === "function";

  const scriptFor = (source: string, options: Options & { filename: string }, head = "") => {
    const key = head + options.filename;
    const known = compiled.get(key);
    const importer = options.importModuleDynamically as Import;
    if (known?.source === source) {
      known.import = importer;
      return known.script;
    }
    const text = head ? `${head}${source.replace(/^#!/, "//")}\n})` : source;
    const script = new Script(text, {
      filename: options.filename,
      importModuleDynamically: (...request) => compiled.get(key)?.import(...request) as vm.Module,
    });
    compiled.set(key, { source, script, import: importer });
    return script;
  };

  Object.assign(vm, {
    // Jest 29
    Script: new Proxy(Script, {
      construct: (target, [source, options]: [string, Options?], subclass) =>
        isJests(options)
          ? scriptFor(source, options)
          : (Reflect.construct(target, [source, options], subclass) as object),
    }),
    // Jest 30
    compileFunction(source: string, names: string[], options?: Options): unknown {
      if (!isJests(options) || !options.parsingContext)
        return compileFunction(source, names, options as vm.CompileFunctionOptions);
      const script = scriptFor(source, options, `(function(${names.join()}){`);
      return script.runInContext(options.parsingContext);
    },
  });
}
