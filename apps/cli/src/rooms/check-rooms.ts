import { count, usualRoomsConfig } from "@proctor/core";
import { checkAgainstProduct, loadScenarioFiles, loadScenarios } from "@proctor/rooms/scenarios";
import { EXIT } from "../exit-codes.ts";
import type { CommandContext } from "../run-command.ts";
import { painterFor, plain } from "../terminal-text.ts";

const INVALID = 1;

export function checkRooms(files: string[], { root, config, print }: CommandContext): number {
  const folder = (config.rooms ?? usualRoomsConfig()).scenarios;
  const loaded = files.length > 0 ? loadScenarioFiles(root, files) : loadScenarios(root, folder);
  const { scenarios } = loaded;
  const remarks = [...loaded.remarks, ...checkAgainstProduct(root, scenarios, config.rooms)];
  if (scenarios.length + loaded.remarks.length === 0) {
    const message = "It holds no scenario. Draft some with: proctor rooms init";
    remarks.push({ path: folder, line: 1, level: "error", message });
  }
  const errors = remarks.filter(({ level }) => level === "error").length;
  const listed = scenarios.map(({ path, name, title, musts }) => ({ path, name, title, musts }));
  const paint = painterFor(process.stdout);
  print({ type: "finished", isValid: errors === 0, scenarios: listed, remarks }, () =>
    [
      ...listed.map(({ name, title, musts }) =>
        plain(`${name}: ${title} (${count(musts.length, "Must")})`),
      ),
      ...remarks.map(
        ({ path, line, level, message }) =>
          `${plain(path)}:${line}: ${paint(level === "error" ? "red" : "yellow", level)}: ${plain(message)}`,
      ),
      `${count(scenarios.length, "scenario")} read, with ${count(errors, "error")} and ${count(remarks.length - errors, "warning")}.`,
    ].join("\n"),
  );
  return errors === 0 ? EXIT.ok : INVALID;
}
