import { fermut } from "./fermut.ts";
import { fest } from "./fest.ts";
import { gremlins } from "./gremlins.ts";
import { irradiate } from "./irradiate.ts";
import { moonbuggy } from "./moonbuggy.ts";
import { mutmut } from "./mutmut.ts";
import { proctor } from "./proctor.ts";
import { qikly } from "./qikly.ts";
import { stryker } from "./stryker.ts";

export const NEWER_PEERS = [irradiate, fest, fermut, gremlins, moonbuggy];
export const TOOLS = [proctor, stryker, mutmut, ...NEWER_PEERS, qikly];
