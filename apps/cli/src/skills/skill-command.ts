import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { runCommand } from "../run-command.ts";
import { AGENTS, AGENT_NAMES, type AgentName, skillPath } from "./agents.ts";
import { PROCTOR_SKILL } from "./proctor-skill.ts";
import { installSkill } from "./skill-file.ts";

const EXAMPLES = `
Examples:
  proctor skill install
  proctor skill install claude codex --user

Run it again after updating Proctor. It exits with 1 if it left a Skill unwritten:
one that was edited, or one behind a link that leads out of the project.`;

const NOTES = {
  installed: "installed",
  current: "up to date",
  edited: "edited, so it stays; add --force",
  outside: "not written, since a link leads out of the project",
};

export function addSkillCommand(program: Command): void {
  program
    .command("skill")
    .description("Teach coding agents to use Proctor.")
    .addHelpText("afterAll", EXAMPLES)
    .command("install")
    .description("Write the Skill where each agent looks for it.")
    .argument("[agent...]", `${AGENT_NAMES.join(", ")} (default: all)`, addAgent)
    .option("--user", "for all your projects, in your home folder")
    .option("--force", "replace one that has been edited")
    .option("--json", "print the result as JSON")
    .action((named: AgentName[], flags: { user?: boolean; force?: boolean; json?: boolean }) =>
      runCommand({ ...flags, readsConfig: false }, async ({ root, print }) => {
        const skills = (named.length > 0 ? named : AGENT_NAMES).map((agent) => {
          const path = skillPath(agent, flags.user === true);
          const project = flags.user ? undefined : root;
          const state = installSkill(
            resolve(root, path),
            PROCTOR_SKILL,
            flags.force === true,
            project,
          );
          return { agent, path, state };
        });
        print({ type: "finished", skills }, () =>
          skills
            .map(
              ({ agent, path, state }) =>
                `${AGENTS[agent].title.padEnd(12)} ${path}: ${NOTES[state]}`,
            )
            .join("\n"),
        );
        const isLeft = skills.some(({ state }) => state === "edited" || state === "outside");
        return isLeft ? EXIT.belowMinimum : EXIT.ok;
      }),
    );
}

function addAgent(typed: string, earlier: AgentName[] = []): AgentName[] {
  const agent = AGENT_NAMES.find((name) => typed.toLowerCase().includes(name));
  if (agent) return [...new Set([...earlier, agent])];
  throw new InvalidArgumentError(`The agents are ${AGENT_NAMES.join(", ")}.`);
}
