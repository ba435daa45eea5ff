// Turns keys, the mouse, fingers, a gamepad and typing into the game's events.
import { events, Kind } from './events.js';
import { keyName, MOUSE_BUTTONS, PAD_BUTTONS } from './keys.js';
import { find } from './notices.js';
import { canvas, fillScreen, isHandheld } from './screen.js';

/** A phone's keyboard names no keys, and says nothing of deleting from an empty field. */
const BALLAST = '_';
const WHEEL_NOTCH = 50;
const BROWSERS_OWN = ['F11', 'F12'];
const WORKSHOPS_OWN = ['o', 's', 'y', 'z']; // With Ctrl.

const typing = find('#typing', HTMLInputElement);
const mode = { fullscreen: false, capturesMouse: false, takesText: false };
/** @type {Set<string>} */
const held = new Set();
let wheelTravel = 0;
let usesTouch = isHandheld;
let hasPad = false;

/** @type {(name: string, isDown: boolean) => void} */
function setKey(name, isDown) {
    held[isDown ? 'add' : 'delete'](name);
    events.push({ kind: Kind.KEY, text: name, number: Number(isDown) });
}

/** @param {string} name */
function tapKey(name) {
    setKey(name, true);
    setKey(name, false);
}

/** @param {{clientX: number, clientY: number}} point */
function inPicture({ clientX, clientY }) {
    return { x: (clientX * canvas.width) / canvas.clientWidth, y: (clientY * canvas.height) / canvas.clientHeight };
}

/** A browser grants these only soon after a gesture, so each gesture asks again. */
function claim() {
    if (mode.capturesMouse && !usesTouch && !document.pointerLockElement)
        Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
    if (mode.takesText) typing.focus({ preventScroll: true });
}

/** @type {(fullscreen: boolean, capturesMouse: boolean, takesText: boolean) => void} */
export function setMode(fullscreen, capturesMouse, takesText) {
    if (fullscreen && !mode.fullscreen) fillScreen();
    if (!fullscreen && mode.fullscreen && document.fullscreenElement) document.exitFullscreen();
    Object.assign(mode, { fullscreen, capturesMouse, takesText });
    if (!capturesMouse) document.exitPointerLock?.();
    if (!takesText) typing.blur();
    claim();
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
    const isDown = event.type === 'keydown';
    if (isDown && (event.isComposing || BROWSERS_OWN.includes(event.code))) return;
    const isShortcut = (event.ctrlKey || event.metaKey) && !WORKSHOPS_OWN.includes(event.key);
    const isText = mode.takesText && [...event.key].length === 1;
    if (event.code || event.key === 'Enter') setKey(keyName(event.code || event.key), isDown);
    if (event.code && !isText && !isShortcut) event.preventDefault();
}

/** @param {Event} event */
function takeText(event) {
    if (event instanceof InputEvent && event.isComposing) return;
    if (!typing.value.startsWith(BALLAST)) tapKey('backspace');
    else if (typing.value !== BALLAST) events.push({ kind: Kind.TEXT, text: typing.value.slice(BALLAST.length) });
    typing.value = BALLAST;
}

/** @param {MouseEvent} event */
function takeMouse(event) {
    if (event.type === 'mousedown' && event.target !== canvas) return;
    if (!document.pointerLockElement) events.push({ kind: Kind.POINTER, ...inPicture(event) });
    if (event.type === 'mousemove') {
        events.push({ kind: Kind.MOTION, x: event.movementX, y: event.movementY });
        return;
    }
    event.preventDefault();
    usesTouch = false;
    setKey(MOUSE_BUTTONS[event.button] ?? '', event.type === 'mousedown');
    window.focus(); // In another site's frame, keys come only after this.
    claim();
}

/** A touchpad sends many small turns where a wheel sends one. @param {WheelEvent} event */
function takeWheel(event) {
    event.preventDefault();
    wheelTravel += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_NOTCH);
    if (Math.abs(wheelTravel) < WHEEL_NOTCH) return;
    tapKey(wheelTravel < 0 ? 'wheel-up' : 'wheel-down');
    wheelTravel = 0;
}

/** @type {(kind: number) => (event: TouchEvent) => void} */
const takeFingers = (kind) => (event) => {
    if (event.cancelable) event.preventDefault(); // No zooming, and no pretended mouse.
    usesTouch = true;
    for (const touch of event.changedTouches) events.push({ kind, number: touch.identifier, ...inPicture(touch) });
    if (kind === Kind.FINGER_LIFTS) claim();
};

/** A gamepad sends no events, so each frame asks. */
export function pollGamepad() {
    const pad = navigator.getGamepads?.().find((candidate) => candidate?.mapping === 'standard');
    if (!pad && !hasPad) return;
    hasPad = Boolean(pad);
    PAD_BUTTONS.forEach((name, index) => {
        const isDown = Boolean(pad?.buttons[index]?.pressed);
        if (isDown !== held.has(name)) setKey(name, isDown);
    });
    for (const number of [0, 1])
        events.push({ kind: Kind.STICK, number, x: pad?.axes[2 * number], y: pad?.axes[2 * number + 1] });
}

function letGo() {
    for (const name of [...held]) setKey(name, false);
    events.push({ kind: Kind.BLUR });
}

export function listen() {
    typing.value = BALLAST;
    typing.addEventListener('input', takeText);
    typing.addEventListener('compositionend', takeText);
    addEventListener('keydown', takeKey);
    addEventListener('keyup', takeKey);
    addEventListener('mousedown', takeMouse);
    addEventListener('mousemove', takeMouse);
    addEventListener('mouseup', takeMouse);
    addEventListener('blur', letGo);
    canvas.addEventListener('wheel', takeWheel, { passive: false });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('touchstart', takeFingers(Kind.FINGER_LANDS), { passive: false });
    canvas.addEventListener('touchmove', takeFingers(Kind.FINGER_MOVES), { passive: false });
    canvas.addEventListener('touchend', takeFingers(Kind.FINGER_LIFTS), { passive: false });
    canvas.addEventListener('touchcancel', takeFingers(Kind.FINGER_LIFTS));
    // The browser keeps Escape for itself when it frees the mouse.
    document.addEventListener('pointerlockchange', () => !document.pointerLockElement && mode.capturesMouse && letGo());
}
