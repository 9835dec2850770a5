import type { Account } from "./records.ts";
import type { World } from "./world.ts";

export function addAccount(world: World, login: string, type: Account["type"]): Account {
  if (findAccount(world, login)) throw new Error(`The login "${login}" is taken.`);
  const account = { id: world.nextId(), login, type };
  world.accounts.push(account);
  return account;
}

export function findAccount(world: World, login: string): Account | undefined {
  return world.accounts.find((account) => account.login.toLowerCase() === login.toLowerCase());
}

export function accountNamed(world: World, login: string): Account {
  const account = findAccount(world, login);
  if (!account) throw new Error(`There is no "${login}". Call addUser or addOrganization first.`);
  return account;
}

export function ownersOf(world: World, account: Account): Account[] {
  return world.organizationOwners.get(account) ?? [account];
}

/** Who is taken to have acted when a test names nobody. */
export function defaultActor(world: World, account: Account): Account {
  const firstUser = world.accounts.find(({ type }) => type === "User");
  return ownersOf(world, account)[0] ?? firstUser ?? account;
}
