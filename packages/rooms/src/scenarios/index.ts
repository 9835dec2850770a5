// Scenarios alone. This loads no model, terminal or browser.
export { checkAgainstProduct } from "./check-scenarios.ts";
export { chooseRooms, isPicked } from "./choose-rooms.ts";
export { hiddenPaths } from "./hidden-paths.ts";
export { loadScenarioFiles, loadScenarios } from "./load-scenarios.ts";
export type { RoomPlan } from "./plan-rooms.ts";
export { type Product, readProduct } from "./read-product.ts";
export type { Remark, Scenario } from "./scenario.ts";
