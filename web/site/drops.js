// Files that the player drops on the page, or picks.
import { events, Kind } from './events.js';
import { find, showToast } from './notices.js';

const FOLDER = '/dropped';
const MOST_FILES = 64;
const MOST_MIB = 256;
/** What a map or a model reads from beside itself. */
const COMPANION = /\.(bin|txt|json)$/i;
const PICTURE = /\.(png|jpe?g|webp)$/i;

/** A phone cannot drop a file, so the menus that take one have a button. @param {string | null} screen */
export function offer(screen) {
    find('#open', HTMLElement).hidden = screen !== 'title' && screen !== 'sandbox';
}

/** @type {(files: import('./fray.js').Files, dropped: File[]) => Promise<void>} */
async function take(files, dropped) {
    if (dropped.length > MOST_FILES) return showToast(`Drop at most ${MOST_FILES} files at once.`);
    const paths = [];
    for (const file of dropped) {
        const path = `${FOLDER}/${file.name}`;
        try {
            if (file.size > MOST_MIB << 20) throw new Error(`it is larger than the limit of ${MOST_MIB} MiB`);
            files.writeFile(path, new Uint8Array(await file.arrayBuffer()));
            paths.push(path);
        } catch (cause) {
            showToast(`${file.name}: cannot be read: ${/** @type {Error} */ (cause).message}`);
        }
    }
    const hasModel = paths.some((path) => /\.gltf$/i.test(path));
    const chief = paths.filter((path) => !COMPANION.test(path) && !(hasModel && PICTURE.test(path)));
    for (const text of chief.length ? chief : paths) events.push({ kind: Kind.FILE, text });
}

/** @param {import('./fray.js').Files} files */
export function listen(files) {
    const picker = find('#open input', HTMLInputElement);
    files.createPath('/', FOLDER);
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
        event.preventDefault();
        take(files, [...(event.dataTransfer?.files ?? [])]);
    });
    picker.addEventListener('change', () => take(files, [...(picker.files ?? [])]).then(() => (picker.value = '')));
}
