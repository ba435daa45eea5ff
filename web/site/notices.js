// What the page itself says: the boot screen, failures, and passing messages.

const TOAST_MS = 9000;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
    return element;
}

const boot = find('#boot', HTMLElement);
const bar = find('#boot progress', HTMLProgressElement);
const words = find('#boot > p', HTMLElement);
const button = find('#boot button', HTMLButtonElement);
const toast = find('#toast', HTMLElement);
let toastTimer = 0;

/**
 * Covers the game.
 * @param {string} text
 * @param {{isBusy?: boolean, action?: string}} [extras]
 */
export function showCover(text, { isBusy = false, action = '' } = {}) {
    words.textContent = text;
    button.textContent = action;
    button.hidden = !action;
    bar.hidden = !isBusy;
    boot.hidden = false;
}

export function hideCover() {
    boot.hidden = true;
}

/** Resolves within the player's tap, click or key. */
export function askForTap() {
    showCover('', { action: 'Tap to power up' });
    button.focus();
    return new Promise((resolve) => boot.addEventListener('click', resolve, { once: true }));
}

/** @param {string} text */
export function showFailure(text) {
    showCover(text, { action: 'Start again' });
    document.exitPointerLock?.();
    button.onclick = () => location.assign(location.pathname);
}

/** @param {string} text */
export function showToast(text) {
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = window.setTimeout(() => (toast.hidden = true), TOAST_MS);
}
