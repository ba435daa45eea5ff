// The game's names for keys, as in src/platform/keys.c.

/** @type {Record<string, string>} Those that follow no pattern. */
const ODD_NAMES = {
    Backquote: 'grave',
    ControlLeft: 'left-ctrl',
    ControlRight: 'right-ctrl',
    Equal: 'equals',
    IntlBackslash: 'iso',
    NumpadAdd: 'keypad-plus',
    NumpadSubtract: 'keypad-minus',
    Quote: 'apostrophe',
};

export const MOUSE_BUTTONS = ['mouse-left', 'mouse-middle', 'mouse-right', 'mouse-4', 'mouse-5'];

/** In the order of a standard gamepad. */
export const PAD_BUTTONS = 'a b x y left-bumper right-bumper left-trigger right-trigger back start left-stick right-stick up down left right guide'
    .split(' ')
    .map((name) => `pad-${name}`);

/** @param {string} code A key's position, such as KeyA or ShiftLeft. */
export function keyName(code) {
    return (
        ODD_NAMES[code] ??
        code
            .replace(/^(Key|Digit|Arrow)/, '')
            .replace(/^Numpad/, 'Keypad-')
            .replace(/^(.+)(Left|Right)$/, '$2$1')
            .replace(/([a-z])([A-Z])/g, '$1-$2')
            .toLowerCase()
    );
}

/** @type {Map<string, string>} What the player's own layout prints on keys, where the browser tells. */
const printed = new Map();
const { keyboard } = /** @type {{keyboard?: {getLayoutMap: () => Promise<Map<string, string>>}}} */ (navigator);
keyboard?.getLayoutMap().then(
    (layout) => layout.forEach((mark, code) => printed.set(keyName(code), mark.toUpperCase())),
    () => {},
);

/** @param {string} name */
export function keyLabel(name) {
    return printed.get(name) || name.replace(/(^|-)(.)/g, (_, dash, first) => (dash && ' ') + first.toUpperCase());
}
