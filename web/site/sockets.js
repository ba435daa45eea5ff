// The WebSockets behind src/net/web/socket.c.

const DEFAULT_PORT = 27615;
const QUIET = -1;
const OPENED = -2;
const CLOSED = -3;
const MOST_WAITING_BYTES = 32 << 20;

/** @type {Map<number, {socket: WebSocket, inbox: (Uint8Array | number)[], bytes: number}>} */
const lines = new Map();
let lastNumber = 0;

/** Gets an event, `message`, for each that arrives. */
export const traffic = new EventTarget();

/** @param {string} address HOST, HOST:PORT, or a whole URL. */
function urlOf(address) {
    if (address === location.host) address = new URL('.', location.href).href;
    if (address.includes('://')) return address.replace(/^http/i, 'ws');
    return `${location.protocol === 'https:' ? 'wss' : 'ws'}://${address}${/:\d+$/.test(address) ? '' : `:${DEFAULT_PORT}`}`;
}

/** @param {string} address */
function connect(address) {
    try {
        return new WebSocket(urlOf(address.trim()), 'fray');
    } catch (cause) {
        const isInsecure = cause instanceof DOMException && cause.name === 'SecurityError';
        throw new Error(isInsecure ? 'an https page can join only a server with TLS' : 'that is not an address', { cause });
    }
}

/** @param {string} address */
export function open(address) {
    /** @type {(Uint8Array | number)[]} */
    const inbox = [];
    const line = { socket: connect(address), inbox, bytes: 0 };
    line.socket.binaryType = 'arraybuffer';
    line.socket.onopen = () => inbox.push(OPENED);
    line.socket.onclose = () => inbox.push(CLOSED);
    line.socket.onmessage = ({ data }) => {
        if (!(data instanceof ArrayBuffer) || (line.bytes += data.byteLength) > MOST_WAITING_BYTES) line.socket.close();
        else inbox.push(new Uint8Array(data));
        traffic.dispatchEvent(new Event('message'));
    };
    lines.set(++lastNumber, line);
    return lastNumber;
}

/** The size of the message that `take` will give, or else what has happened. @param {number} number */
export function next(number) {
    const inbox = lines.get(number)?.inbox ?? [];
    const [first = QUIET] = inbox;
    if (typeof first !== 'number') return first.length;
    inbox.shift();
    return first;
}

/** @param {number} number */
export function take(number) {
    const line = lines.get(number);
    const message = line?.inbox.shift();
    if (!line || typeof message !== 'object') return new Uint8Array();
    line.bytes -= message.length;
    return message;
}

/** @type {(number: number, data: Uint8Array) => void} */
export function send(number, data) {
    const socket = lines.get(number)?.socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(data);
}

/** @param {number} number */
export function backlog(number) {
    return lines.get(number)?.socket.bufferedAmount ?? 0;
}

/** @param {number} number */
export function close(number) {
    lines.get(number)?.socket.close();
    lines.delete(number);
}
