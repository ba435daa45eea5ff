// Boots the game, and calls it for each frame.
import * as controls from './controls.js';
import * as drops from './drops.js';
import { events } from './events.js';
import createFray from './fray.js';
import { keyLabel } from './keys.js';
import { askForTap, hideCover, showCover, showFailure } from './notices.js';
import { readArguments, readCommands } from './options.js';
import * as requests from './requests.js';
import * as screen from './screen.js';
import * as sockets from './sockets.js';
import * as storage from './storage.js';

const HIDDEN_STEP_MS = 100;
const OFFER_MS = 300;
const AUTOPLAY_PATIENCE_MS = 250;

/** @type {import('./fray.js').Fray} */
let game;
/** @type {(() => boolean) | null} Null until the game runs, and once it has stopped. */
let stepGame = null;
let client = 0;
let steppedMs = 0;
let lastComplaint = '';

/** What scripts and the browser's console may use, as `fray`. */
const api = {
    frames: 0,
    firstFrameMs: 0,

    /** Runs a console command, and returns a query's answer. @param {string} line */
    run(line) {
        if (!stepGame) throw new Error('the game is not running');
        const answer = game.ccall('page_run_line', 'string', ['number', 'string'], [client, line]);
        if (answer.startsWith('!')) throw new Error(answer.slice(1));
        return answer ? JSON.parse(answer) : undefined;
    },
};

function settle() {
    return game.ccall('page_settle', 'string', ['number'], [client]);
}

/** @param {string} cause */
function stop(cause) {
    stepGame = null;
    showFailure(cause ? `Fray has stopped: ${cause}` : 'Thank you for playing.');
}

function step() {
    steppedMs = performance.now();
    try {
        screen.survey();
        screen.fit();
        controls.pollGamepad();
        if (stepGame && !stepGame()) stop(settle());
    } catch (cause) {
        console.error(cause);
        stop(String(cause));
    }
}

function animate() {
    if (!stepGame) return;
    requestAnimationFrame(animate);
    step();
}

/** A hidden tab gets no frames and few timers, so the server's own messages keep a match going. */
function stepUnseen() {
    if (stepGame && document.hidden && performance.now() - steppedMs >= HIDDEN_STEP_MS) step();
}

/** What library.js calls. */
export const page = {
    events,
    requests,
    screen,
    sockets,
    keyLabel,
    setMode: controls.setMode,

    present() {
        if (screen.isHidden()) return;
        hideCover();
        api.frames++;
        api.firstFrameMs ||= performance.now();
    },

    /** @type {(stepOnce: () => boolean, context: number) => void} */
    run(stepOnce, context) {
        stepGame = stepOnce;
        client = context;
        requestAnimationFrame(animate);
    },
};

async function maySound() {
    if (!window.AudioContext) return true; // No tap would help.
    const probe = new AudioContext();
    await Promise.race([probe.resume(), new Promise((resolve) => setTimeout(resolve, AUTOPLAY_PATIENCE_MS))]);
    const isRunning = probe.state === 'running';
    probe.close();
    return isRunning;
}

/** A phone always waits for a tap, as it needs one to fill the screen. */
async function waitForPlayer() {
    if (!screen.isHandheld && (await maySound())) return;
    await askForTap();
    if (screen.isHandheld) screen.fillScreen();
    showCover('Casting on…', { isBusy: true });
}

async function load() {
    const printErr = (/** @type {string} */ line) => {
        if (!line.startsWith('usage: ')) lastComplaint = line.replace(/^fray: /, '');
        console.warn(line);
    };
    game = await createFray({ page, printErr });
    await storage.attach(game.FS);
}

async function boot() {
    if (!screen.context)
        return showCover('Fray needs WebGL 2, which this browser lacks or has turned off. Try turning on its hardware acceleration.');
    const [words] = await Promise.all([readArguments(), load(), waitForPlayer()]);
    controls.listen();
    drops.listen(game.FS);
    screen.fit();
    game.callMain(words);
    if (!stepGame) return showFailure(`Fray could not start: ${lastComplaint}`);
    readCommands().forEach(api.run);
    sockets.traffic.addEventListener('message', stepUnseen);
    setInterval(stepUnseen, HIDDEN_STEP_MS);
    setInterval(() => drops.offer(stepGame && api.run('buttons').screen), OFFER_MS);
    document.addEventListener('visibilitychange', () => {
        if (!stepGame || !document.hidden) return;
        step();
        settle();
    });
}

Object.assign(window, { fray: api });
boot().catch((cause) => showFailure(`Fray could not be loaded: ${cause.message ?? cause}`));
