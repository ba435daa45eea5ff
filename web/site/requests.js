// The HTTP requests behind src/net/web/fetch.c.

const WAITING = -1;

/** @type {Map<number, {status: number, text: string}>} */
const answers = new Map();
let lastNumber = 0;

/** @type {(url: string, body: string | null, timeoutS: number) => Promise<{status: number, text: string}>} */
async function ask(url, body, timeoutS) {
    try {
        const response = await fetch(url, {
            ...(body === null ? {} : { method: 'POST', body: new URLSearchParams(body) }),
            credentials: 'omit',
            redirect: 'error',
            signal: AbortSignal.timeout(1000 * timeoutS),
        });
        return { status: response.status, text: await response.text() };
    } catch {
        const isMixed = location.protocol === 'https:' && url.startsWith('http:');
        return { status: 0, text: isMixed ? 'an https page can reach only a service with TLS' : 'there was no answer' };
    }
}

/** @type {(url: string, body: string | null, timeoutS: number) => number} */
export function begin(url, body, timeoutS) {
    const answer = { status: WAITING, text: '' };
    ask(url, body, timeoutS).then((came) => Object.assign(answer, came));
    answers.set(++lastNumber, answer);
    return lastNumber;
}

/** @param {number} number */
export function take(number) {
    return answers.get(number) ?? { status: 0, text: '' };
}

/** @param {number} number */
export function end(number) {
    answers.delete(number);
}
