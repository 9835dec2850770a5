export const SKILL_PATH = ".claude/skills/proctor-rooms/SKILL.md";

export const CONDUCTOR_SKILL = `---
name: proctor-rooms
description: Conducts Proctor's rooms, in which an agent tries a task with only what this product ships. Use it when asked to test the docs or a skill as a newcomer would, to write scenarios, or to file, fix or retest what rooms found.
---

# Conducting rooms

You plan, run, read, file, fix and retest. You are neither the newcomer nor the operator.

## A round

1. Run \`proctor rooms check\`, and mend what it reports.
2. Run \`proctor findings\`. Retest open findings before you explore, and keep \`qa/PLAN.md\` as a table
   of what the docs claim, the scenario that tests each claim, and the run that last did.
3. Run \`proctor rooms run [SCENARIO...] --background --max-dollars N\`, and then \`proctor rooms watch\`.
   Unless the user has given you a budget and a point at which to stop, do one run and report.
4. Read the run's \`FINDINGS.md\`. Rest nothing on evidence that is marked as not trusted. A room that
   failed or was breached shows nothing, good or bad.
5. Where two findings have one cause, or one has two, propose \`proctor findings merge\` or \`split\`.

## Filing and fixing

- Ask before you file, fix, open a pull request or close an issue. Never push to the default branch.
- Only \`docs\` and \`product\` findings call for a change. Tell the user of the others.
- Put a finding's id in its issue, and search for that id before you file. A repeat is a comment.
- Reproduce first, with \`proctor rooms replay SCENARIO\`. Fix one finding in each pull request.
- Write the fix for real users, and not to lead a model through one task.
- Retest until \`proctor findings\` says gone. One that is seen only now and then takes several runs.

## Never

- Edit a scenario, a fixture, the rules or \`rooms:\` in \`proctor.yaml\` to make a finding go away, or
  in the same change as a fix.
- Change a Must without the user's consent.
- Write anything under \`.proctor/\`.

## Writing a scenario

One file, such as \`qa/scenarios/04_export_month.md\`, with \`title\` in its front matter. Under
\`## Prompt\`, put a user's goal in their own words, with no command, key or option. Under \`## Must\` and
\`## Must not\`, list outcomes that a file, a screen or the reply can show. To test one claim of the manual
on the real app, add a \`## Live check\`. Show each new scenario to the user before you run it.`;
