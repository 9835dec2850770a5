export { analyze } from "./analyze.ts";
export { latestAnalysis, parseAnalysis, readAnalysis, storeAnalysis } from "./records.ts";
export { readZip } from "./page/read-zip.ts";
