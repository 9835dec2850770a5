export { type Asking, MalformedReply } from "./calling/ask.ts";
export type { Conversation, Turn } from "./conversing/converse.ts";
export type { ToolCall, ToolOffer, ToolResult } from "./conversing/dialogue.ts";
export { type Models, type ModelsOptions, openModels } from "./open-models.ts";
export type { ModelAccess, ModelSettings } from "./settings/model-settings.ts";
export { readModelSettings } from "./settings/read-model-settings.ts";
export { priceOf } from "./spending/prices.ts";
