import { serveApi } from "../../../../api/serve-api.ts";

/** `api/operations.ts` lists what is here, for the router and the OpenAPI document alike. */
export {
  serveApi as DELETE,
  serveApi as GET,
  serveApi as PATCH,
  serveApi as POST,
  serveApi as PUT,
};
