import type { RepositoryRecord } from "../state/records.ts";
import type { World } from "../state/world.ts";
import type { Send } from "../webhooks/outbox.ts";

/** What every control needs: the state to change, and the way to tell the Apps. */
export interface Stage {
  world: World;
  send: Send;
}

export interface RepositoryId {
  id: number;
}

export function recordOf(world: World, { id }: RepositoryId): RepositoryRecord {
  const repository = [...world.repositories].find((each) => each.id === id);
  if (!repository) throw new Error(`There is no repository with the id ${id}.`);
  return repository;
}
