import type { Room } from "../src/rooms.ts";

export const booth: Room = { name: "Booth", seats: 2, centsPerHour: 800, equipment: [] };
export const studio: Room = { name: "Studio", seats: 6, centsPerHour: 2000, equipment: ["screen"] };
export const hall: Room = {
  name: "Hall",
  seats: 20,
  centsPerHour: 6000,
  equipment: ["screen", "camera"],
};
