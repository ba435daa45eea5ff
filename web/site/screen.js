// The canvas: its size, its context, and whether anybody can see it.
import { events, Kind } from './events.js';
import { find, showCover } from './notices.js';

const MOST_PIXELS_A_POINT = 2;

export const canvas = find('#picture', HTMLCanvasElement);
export const isHandheld = matchMedia('(pointer: coarse) and (hover: none)').matches;
export const context = canvas.getContext('webgl2', {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
});

const upright = find('#upright', HTMLElement);
let wasHidden = false;

export function isHidden() {
    return document.hidden || !upright.hidden || Boolean(context?.isContextLost());
}

/** Tells the game of any change. */
export function survey() {
    upright.hidden = !(isHandheld && matchMedia('(orientation: portrait)').matches);
    if (isHidden() !== wasHidden) events.push({ kind: Kind.HIDDEN, number: Number((wasHidden = isHidden())) });
}

/** Resizing clears the canvas, so it is done just before a frame. */
export function fit() {
    const scale = Math.min(devicePixelRatio, MOST_PIXELS_A_POINT);
    const width = Math.max(Math.round(canvas.clientWidth * scale), 16);
    const height = Math.max(Math.round(canvas.clientHeight * scale), 16);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** A browser may refuse either half, as iOS does, and the game then plays as it is. */
export async function fillScreen() {
    try {
        if (!document.fullscreenElement) await document.documentElement.requestFullscreen({ navigationUI: 'hide' });
        const orientation = /** @type {{lock?: (way: string) => Promise<void>}} */ (window.screen.orientation);
        if (isHandheld) await orientation.lock?.('landscape');
    } catch {
        // Harmless.
    }
}

canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // Or it would never be given back.
    showCover('The browser has taken its graphics back. Waiting for them to return…', { isBusy: true });
    survey();
});
canvas.addEventListener('webglcontextrestored', () => {
    events.push({ kind: Kind.NEW_CONTEXT });
    survey();
});
addEventListener('resize', survey);
document.addEventListener('visibilitychange', survey);
survey();
