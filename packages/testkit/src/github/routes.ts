import { actionsRoutes } from "./api/actions-routes.ts";
import { appRoutes } from "./api/app-routes.ts";
import { checkRunRoutes } from "./api/check-run-routes.ts";
import { commentRoutes } from "./api/comment-routes.ts";
import { contentRoutes } from "./api/content-routes.ts";
import { gitDataRoutes } from "./api/git-data-routes.ts";
import { issueRoutes } from "./api/issue-routes.ts";
import { pullRoutes } from "./api/pull-routes.ts";
import { releaseRoutes } from "./api/release-routes.ts";
import { repositoryRoutes } from "./api/repository-routes.ts";
import { userRoutes } from "./api/user-routes.ts";
import { gitRoutes } from "./git/git-routes.ts";
import type { Route } from "./http/route.ts";
import { API_PATH } from "./state/world.ts";
import { accessTokenRoute } from "./web/access-token-route.ts";
import { authorizeRoutes } from "./web/authorize-routes.ts";
import { avatarRoute } from "./web/avatar-route.ts";
import { installRoutes } from "./web/install-routes.ts";
import { manifestRoutes } from "./web/manifest-routes.ts";

const apiRoutes = [
  ...appRoutes,
  ...userRoutes,
  ...repositoryRoutes,
  ...contentRoutes,
  ...gitDataRoutes,
  ...pullRoutes,
  ...checkRunRoutes,
  ...commentRoutes,
  ...issueRoutes,
  ...releaseRoutes,
  ...actionsRoutes,
];

export const ROUTES: Route[] = [
  ...apiRoutes.map((route) => ({ ...route, path: API_PATH + route.path })),
  ...manifestRoutes,
  ...installRoutes,
  ...authorizeRoutes,
  accessTokenRoute,
  avatarRoute,
  ...gitRoutes,
];
