// The program's arguments, from the page's address.

const FLAGS = ['map', 'mode', 'bots', 'seed', 'connect', 'password'];

/** Whether this page came from a game's server, which says so in the file that a static site has too. */
async function isOnServer() {
    try {
        return (await (await fetch('server.json', { cache: 'no-store' })).json()).fray === true;
    } catch {
        return false;
    }
}

export async function readArguments() {
    const query = new URLSearchParams(location.search);
    if (!['play', 'connect', 'menu', 'map'].some((name) => query.has(name)) && (await isOnServer()))
        query.set('connect', location.host);
    const flags = FLAGS.flatMap((name) => (query.has(name) ? [`--${name}`, String(query.get(name))] : []));
    return query.has('play') || flags.length ? ['play', query.get('play') || 'arena', ...flags] : [];
}

/** Console commands for when the game has begun. */
export function readCommands() {
    return new URLSearchParams(location.search).has('perf') ? ['set perf on'] : [];
}
