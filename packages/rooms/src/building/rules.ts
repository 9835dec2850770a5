/** The start of every RULES.md. The product's own rules follow it. */
export const RULES = `# Rules

- TASK.md holds what the user asks of you. Do that, as well as you can.
- The folder bundle/ holds all that the product's users are given. Learn the product from it and from
  using the product, and not from what you remember of products like it.
- The other files here are the user's own. Treat them with care.
- Whenever the bundle leaves you to guess, note the question and your guess, and go on.
- Nobody can answer you. Do not look for the product's source or for anything outside this folder.
- End with a short reply to the user that says what you did, and what you could not do or check.
`;
