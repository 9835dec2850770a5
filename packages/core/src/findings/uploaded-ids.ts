/** These start the id of an uploaded fault, so that it is never one that a worker found. */
export const UPLOADED = "up_";
export const OF_ANOTHER_TOOL = "ot_";
