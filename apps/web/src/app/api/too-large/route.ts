import { tooLarge } from "../../../limits/refusals.ts";

/** `next.config.ts` sends here every request that declares too long a body, which is never read. */
export {
  tooLarge as DELETE,
  tooLarge as GET,
  tooLarge as PATCH,
  tooLarge as POST,
  tooLarge as PUT,
};
