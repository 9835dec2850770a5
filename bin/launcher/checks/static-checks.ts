const TYPED_PYTHON = ["packages/runners/src", "bench"];

/** Each check's name and command. */
export function staticChecks(python: string): [string, string[]][] {
  const ruff = [python, "-m", "ruff"];
  return [
    ["lint", ["oxlint", "--type-aware", "--deny-warnings"]],
    ["format", ["oxfmt", "--check"]],
    ["types", ["tsc", "--project", "tsconfig.json"]],
    ["types of the web app", ["tsc", "--project", "apps/web/tsconfig.json"]],
    ["unused files, exports and packages", ["knip", "--no-progress"]],
    ["import arrows", ["node", "bin/launcher/checks/check-imports.ts"]],
    ["deployment files", ["node", "bin/launcher/checks/check-deployment.ts"]],
    ["links, paths and commands in the docs", ["node", "bin/launcher/checks/check-docs.ts"]],
    ["Python lint", [...ruff, "check", ...TYPED_PYTHON, "examples"]],
    ["Python format", [...ruff, "format", "--check", ...TYPED_PYTHON, "examples"]],
    ["Python types", [python, "-m", "mypy", "--strict", "--exclude=/fixtures/", ...TYPED_PYTHON]],
  ];
}
