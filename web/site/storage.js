// Keeps the player's folder in IndexedDB: version 1 is one store, `files`, from each path to its bytes.
import { showToast } from './notices.js';

export const HOME = '/home/web_user';
const PATIENCE_MS = 4000;

/** @type {(cause: unknown) => void} */
function complain(cause) {
    const isFull = cause instanceof DOMException && cause.name === 'QuotaExceededError';
    showToast(`This browser's storage is ${isFull ? 'full' : 'blocked'}, so changes last only until you leave.`);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
        setTimeout(reject, PATIENCE_MS); // Some private windows never answer.
    });
}

/** @type {(database: IDBDatabase, change: (store: IDBObjectStore) => void) => void} */
function commit(database, change) {
    try {
        const transaction = database.transaction('files', 'readwrite');
        transaction.onabort = () => complain(transaction.error);
        change(transaction.objectStore('files'));
        transaction.commit?.();
    } catch (cause) {
        complain(cause);
    }
}

/** @type {(files: import('./fray.js').Files, database: IDBDatabase) => Promise<void>} */
async function restore(files, database) {
    const store = database.transaction('files').objectStore('files');
    const [paths, contents] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    paths.map(String).forEach((path, index) => {
        files.createPath('/', path.slice(0, path.lastIndexOf('/')));
        files.writeFile(path, contents[index]);
    });
}

/** @type {(path: string, bytes: Uint8Array) => void} */
function download(path, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement('a'), { href, download: path.split('/').pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** The game writes each file as a draft and then renames it, so a rename is the moment to keep it.
 * @param {import('./fray.js').Files} files */
export async function attach(files) {
    try {
        const opening = indexedDB.open('fray', 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore('files');
        const database = await outcome(opening);
        await restore(files, database);
        const { rename, unlink } = files;
        files.rename = (from, to) => {
            rename(from, to);
            if (to.includes('/workshop/exports/')) download(to, files.readFile(to));
            if (to.startsWith(HOME)) commit(database, (store) => store.put(files.readFile(to), to));
        };
        files.unlink = (path) => {
            unlink(path);
            if (path.startsWith(HOME)) commit(database, (store) => store.delete(path));
        };
    } catch (cause) {
        complain(cause);
    }
}
