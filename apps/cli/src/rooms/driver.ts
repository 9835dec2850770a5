// The program that runs in each of a room's sandboxes.
import { serve } from "@proctor/rooms/driver";

await serve();
