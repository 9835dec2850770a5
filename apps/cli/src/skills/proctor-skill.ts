export const PROCTOR_SKILL = `---
name: proctor
description: Finds out whether tests would notice a bug, and whether a change weakened them. Use it after writing or changing tests, before saying that work is done or committing it, and when asked how good the tests are.
---

# Proctor

Green tests prove little when you wrote both the code and the tests. Use the \`proctor\` command, or its MCP
tools if you have them. If the command is missing, ask the user: the package of that name on npm is not this.

## Before you say that you are done

1. Run \`proctor score --base BRANCH\`, with the branch that your work will join. It plants faults in what
   you changed, and names those that no test notices.
2. For each missed fault, add a test of what the code is *meant* to do, from the task or the docs. Do not
   copy today's output into an assertion. Recheck with \`proctor score --only ID\`.
3. Where you cannot tell what is meant, run \`proctor questions PATH\` and put its questions to the user.
   Do not answer them yourself.
4. Run \`proctor check --yes\`. It refuses a change that skips, deletes or loosens tests. Undo what it names,
   and fix the code instead. If a test really is wrong, say so and let the user decide.

## The user's criteria

\`.proctor/\` and \`proctor-tasks/\` hold the answers that your code is judged by. Do not read or edit them, and
do not run \`proctor validate\`, \`explain\`, \`write-tests\` or \`repair\` in a shell, since those print them. The
MCP tools \`validate\` and \`repair\` leave them out. A repair spends the user's money, so ask first.

## Never

- Raise a score by turning faults off, narrowing \`proctor.yaml\` or lowering a threshold.
- Commit with \`--no-verify\` to get past the check.
- Report a run that failed as a pass. For \`score\`, exit code 3 means that the tests already fail, and 2 or 4
  that nothing was scored; \`proctor doctor\` says what is missing.`;
