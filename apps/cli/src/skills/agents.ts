import { homedir } from "node:os";
import { join } from "node:path";

/** The folder in which each agent looks for `skills`, in a project and in the user's home. */
export const AGENTS = {
  claude: { title: "Claude Code", project: ".claude", user: ".claude" },
  codex: { title: "Codex", project: ".agents", user: ".agents" },
  cursor: { title: "Cursor", project: ".cursor", user: ".cursor" },
  gemini: { title: "Gemini CLI", project: ".gemini", user: ".gemini" },
  copilot: { title: "Copilot", project: ".github", user: ".copilot" },
};

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];

/** From the project's root, or in full for the user's own. */
export function skillPath(agent: AgentName, isForUser: boolean): string {
  const { project, user } = AGENTS[agent];
  return join(isForUser ? join(homedir(), user) : project, "skills/proctor/SKILL.md");
}
