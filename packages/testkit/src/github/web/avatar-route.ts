import { route } from "../http/route.ts";

const GREY_SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#888"/></svg>';

export const avatarRoute = route(
  "GET",
  "/avatars/u/:id",
  () => new Response(GREY_SQUARE, { headers: { "Content-Type": "image/svg+xml" } }),
);
