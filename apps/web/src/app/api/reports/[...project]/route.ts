export { receiveDashboardReport as PUT } from "../../../../api/stryker-dashboard.ts";
