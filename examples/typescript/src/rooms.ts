export type Equipment = "screen" | "whiteboard" | "camera";

export interface Room {
  name: string;
  seats: number;
  centsPerHour: number;
  equipment: Equipment[];
}

export interface Needs {
  people: number;
  equipment?: Equipment[];
}

export function suits(room: Room, needs: Needs): boolean {
  const wanted = needs.equipment ?? [];
  return room.seats >= needs.people && wanted.every((item) => room.equipment.includes(item));
}

/** The smallest come first, which keeps the large rooms free for large groups. */
export function suitableRooms(rooms: Room[], needs: Needs): Room[] {
  return rooms.filter((room) => suits(room, needs)).sort((a, b) => a.seats - b.seats);
}
