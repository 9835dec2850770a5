/** One combination of versions, and the fixture that is scored with it. */
export interface Cell {
  name: string;
  /** A folder in fixtures/. */
  fixture: string;
  runner: { name: string; major: number };
  needs: { python: string; pytest: number } | { packages: string[] };
  /** The Node that runs the CLI and the tests, where it is not the launcher's own. */
  node?: string;
}

const OLDEST_NODE = "20.19";

function pytest(major: number, python: string): Cell {
  return {
    name: `pytest ${major} on Python ${python}`,
    fixture: "pytest",
    runner: { name: "pytest", major },
    needs: { python, pytest: major },
  };
}

function vitest(version: string): Cell {
  return {
    name: `Vitest ${version}`,
    fixture: "vitest",
    runner: { name: "vitest", major: Number.parseInt(version, 10) },
    needs: { packages: [`vitest@${version}`] },
  };
}

function jest(major: number, fixture: string): Cell {
  const own = ["jest", "jest-environment-jsdom", "@types/jest"].map((name) => `${name}@${major}`);
  const transformers = [
    "@babel/preset-env@7",
    "ts-jest@29",
    "typescript@5",
    "@swc/jest",
    "@swc/core",
  ];
  return {
    name: `Jest ${major} with ${fixture}`,
    fixture,
    runner: { name: "jest", major },
    needs: { packages: [...own, ...transformers] },
  };
}

function onOldestNode(cell: Cell): Cell {
  return { ...cell, name: `${cell.name}, on Node ${OLDEST_NODE}`, node: OLDEST_NODE };
}

export const CELLS: readonly Cell[] = [
  pytest(7, "3.10"),
  pytest(9, "3.10"),
  pytest(8, "3.11"),
  pytest(7, "3.12"),
  pytest(8, "3.13"),
  pytest(9, "3.14"),
  ...["1", "2.0", "2", "3", "4", "5"].map(vitest),
  ...[29, 30].flatMap((major) =>
    ["babel-jest", "ts-jest", "jsdom-and-swc", "es-modules"].map((fixture) => jest(major, fixture)),
  ),
  ...[pytest(8, "3.11"), vitest("3"), jest(29, "ts-jest"), jest(30, "babel-jest")].map(
    onOldestNode,
  ),
];
