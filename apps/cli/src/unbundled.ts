/** These packages load native code, WebAssembly or scripts from their own folders. */
export const UNBUNDLED = [
  "oxc-parser",
  "web-tree-sitter",
  "tree-sitter-python",
  "playwright-core",
  "@lydell/node-pty",
];

/** What node_modules must hold for them: some keep their native code in a package for each platform. */
export const UNBUNDLED_FOLDERS = [
  ...UNBUNDLED.map((name) => name.replace(/\/.*/, "")),
  "@oxc-parser",
];
