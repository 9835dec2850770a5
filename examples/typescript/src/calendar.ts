import { price, refund } from "./pricing.ts";
import { suitableRooms, type Needs, type Room } from "./rooms.ts";
import { overlaps, type Slot } from "./slots.ts";

export interface BookingRequest extends Needs {
  email: string;
  day: string;
  slot: Slot;
  isMember?: boolean;
}

export interface Booking {
  id: number;
  email: string;
  room: Room;
  day: string;
  slot: Slot;
  paid: number;
}

const DAILY_LIMIT = 3;

export class Calendar {
  readonly #rooms: Room[];
  readonly #bookings = new Map<number, Booking>();
  #lastId = 0;

  constructor(rooms: Room[]) {
    this.#rooms = rooms;
  }

  bookingsOn(day: string): Booking[] {
    return [...this.#bookings.values()].filter((booking) => booking.day === day);
  }

  isFree(room: Room, day: string, slot: Slot): boolean {
    return !this.bookingsOn(day).some((other) => other.room === room && overlaps(other.slot, slot));
  }

  book(request: BookingRequest): Booking {
    const { day, slot } = request;
    const email = request.email.toLowerCase();
    const held = this.bookingsOn(day).filter((booking) => booking.email === email);
    if (held.length >= DAILY_LIMIT) throw new Error(`${email} has too many bookings on ${day}`);

    const room = suitableRooms(this.#rooms, request).find((each) => this.isFree(each, day, slot));
    if (!room) throw new Error("No suitable room is free at that time");

    const paid = price(room, slot, request.isMember);
    const booking = { id: ++this.#lastId, email, room, day, slot, paid };
    this.#bookings.set(booking.id, booking);
    return booking;
  }

  /** Frees the room and returns the refund, in cents. */
  cancel(id: number, hoursOfNotice: number): number {
    const booking = this.#bookings.get(id);
    if (!booking) throw new Error(`There is no booking ${id}`);
    this.#bookings.delete(id);
    return refund(booking.paid, hoursOfNotice);
  }
}
