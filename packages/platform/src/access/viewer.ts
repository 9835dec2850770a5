/** A signed-in user, acting in one organization. It proves nothing until `withAccess` checks it. */
export interface Viewer {
  userId: string;
  organizationId: string;
}
