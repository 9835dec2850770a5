const PYTHON = "python3 -m venv .venv && .venv/bin/pip install pytest";
const ROOMS = ["proctor rooms run"];

/** Each with its folder in `examples`, and the commands to try first. */
export const EXAMPLES = {
  parking: {
    folder: "parking",
    about: "Python, with a bug that an answer exposes",
    next: [PYTHON, "proctor score", "proctor write-tests parking.py"],
  },
  shipping: {
    folder: "shipping",
    about: "TypeScript, likewise",
    next: ["npm ci", "proctor score", "proctor write-tests src"],
  },
  python: {
    folder: "python",
    about: "a larger Python project",
    next: [PYTHON, "proctor score", "proctor questions"],
  },
  typescript: {
    folder: "typescript",
    about: "a larger TypeScript project",
    next: ["npm ci", "proctor score", "proctor questions"],
  },
  skill: { folder: "rooms/skill", about: "a skill, for rooms", next: ROOMS },
  terminal: { folder: "rooms/terminal", about: "a terminal app, for rooms", next: ROOMS },
  web: { folder: "rooms/web", about: "a web app, for rooms", next: ROOMS },
};

export type ExampleName = keyof typeof EXAMPLES;
