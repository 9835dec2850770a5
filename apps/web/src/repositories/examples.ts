export const EXAMPLES = [
  { source: "example:python", name: "Python example", runner: "pytest" },
  { source: "example:typescript", name: "TypeScript example", runner: "Vitest" },
];
