import { posix } from "node:path";

const SIDE_FOLDER =
  /^(\..*|docs?|examples?|samples?|demos?|playgrounds?|bench(marks?)?|scripts?|templates?|vendor(ed)?|_vendor|third[_-]?party|(__)?fixtures?(__)?|test[_-]?data|dist|build|coverage)$/i;
const TEST_FOLDER = /^(tests?|testing|specs?|e2e|__tests__|__mocks__|cypress)$/i;

/** Whether a folder's name says that it holds something other than the product. */
export function isSideFolder(name: string): boolean {
  return SIDE_FOLDER.test(name);
}

export function isTestFolder(name: string): boolean {
  return TEST_FOLDER.test(name);
}

/** Whether a path is a folder or lies below it. The repository's root is ".". */
export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** The folders of these files, less any that lies in a side folder or within another. */
export function outermostFolders(files: readonly string[]): string[] {
  const folders = [...new Set(files.map((file) => posix.dirname(file)))].filter(
    (folder) =>
      folder === "." || !folder.split("/").some((name) => isSideFolder(name) || isTestFolder(name)),
  );
  return folders
    .filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)))
    .sort();
}
