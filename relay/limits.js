// As in `docs/together.md`.

export const MOST_PEOPLE = 50;
export const MOST_ROOM_BYTES = 64 * 2 ** 20;
export const MOST_UPDATE_BYTES = 16 * 2 ** 20;
/** With the room's name. */
export const MOST_MESSAGE_BYTES = MOST_UPDATE_BYTES + 256;
export const MOST_PRESENCE_BYTES = 16 * 2 ** 10;
/** For one connection: so many a second, and so many at once. */
export const MESSAGE_RATE = { each: 100, burst: 300 };
export const BYTE_RATE = { each: 8 * 2 ** 20, burst: 2 * MOST_ROOM_BYTES };

/** What a hook throws. The client is told `reason`, and does not try again after a final one. @param {string} sentence */
export const refusal = (sentence, isFinal = true) => ({ code: 4403, reason: (isFinal ? "Final: " : "") + sentence });
