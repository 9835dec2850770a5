import type { Account } from "../state/records.ts";
import { API_PATH, type World } from "../state/world.ts";

export function accountJson(world: World, { id, login, type }: Account) {
  return {
    id,
    node_id: `U_${id}`,
    login,
    type,
    site_admin: false,
    avatar_url: `${world.url}/avatars/u/${id}`,
    url: `${world.url}${API_PATH}/users/${login}`,
    html_url: `${world.url}/${login}`,
  };
}
