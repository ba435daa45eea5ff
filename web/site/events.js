// What the page tells the game.

/** As PageEventKind, in src/platform/web/page.h. */
export const Kind = Object.freeze({
    KEY: 0,
    TEXT: 1,
    POINTER: 2,
    MOTION: 3,
    FINGER_LANDS: 4,
    FINGER_MOVES: 5,
    FINGER_LIFTS: 6,
    STICK: 7,
    FILE: 8,
    BLUR: 9,
    HIDDEN: 10,
    NEW_CONTEXT: 11,
});

/** @typedef {{kind: number, number?: number, x?: number, y?: number, text?: string}} PageEvent */

/** @type {PageEvent[]} */
export const events = [];
