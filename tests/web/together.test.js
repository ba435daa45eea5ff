// A browser opens a server's address, and builds beside a native client.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import process from 'node:process';
import {createInterface} from 'node:readline';
import {after, test} from 'node:test';
import {BUILD, launch, Visitor} from './browser.js';

const WALL_BLOCKS = 48;

const scratch = mkdtempSync(join(tmpdir(), 'fray-'));
const browser = await launch('--autoplay-policy=no-user-gesture-required');
after(() => browser.close());
after(() => rmSync(scratch, {recursive: true}));

/** Starts one of the programs, to be given console commands. */
function start(program, ...words) {
    const child = spawn(join(BUILD, program), words, {
        env: {...process.env, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch},
        stdio: ['pipe', 'pipe', 'ignore'],
    });
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    after(() => child.kill());
    return {
        child,
        async ask(lines) {
            child.stdin.write(`${lines}\n`);
            return JSON.parse((await answers.next()).value);
        },
    };
}

test('a browser and a native client end with the same terrain, and a dropped connection is told', async () => {
    writeFileSync(join(scratch, 'start.txt'), 'arena flat bots=0\n');
    const server = start('fray-server', '--bind', '127.0.0.1', '--port', '0', '--exec', join(scratch, 'start.txt'));
    const {port} = await server.ask('net');
    const {blocks} = await server.ask('stats');

    const visitor = await Visitor.arrive(browser, {viewport: {width: 640, height: 360}}, `http://127.0.0.1:${port}/`);
    await visitor.powerUp();
    await visitor.run('set graphics potato');
    await visitor.until('net', ({role}) => role === 'client');
    await visitor.reach('play');
    await visitor.run('set resolution 0.4');
    await visitor.until('get player', (player) => player.grounded);
    await visitor.run('aim player 153 -99 153');
    await visitor.page.keyboard.press('5');
    await visitor.frames(4);
    await visitor.page.mouse.down();
    await visitor.until('stats', (stats) => stats.blocks >= blocks + WALL_BLOCKS);
    await visitor.page.mouse.up();
    await visitor.frames(4);
    const first = await server.ask('stats');
    assert(first.blocks >= blocks + WALL_BLOCKS);

    await visitor.hide(true); // It must keep up all the same.
    const native = start('fray', 'run', '-');
    await native.ask(`connect 127.0.0.1:${port}\ntick 60\naim player 153 -99 153\ninput player slot=4\ntick 30\n` +
                     'input player fire=1\ntick 40\ninput player fire=0\ntick 60\nstats');
    assert.equal((await server.ask('net')).guests, 2);
    const theirs = await native.ask('tick 30\nstats');
    const truth = await server.ask('stats');
    assert(truth.blocks >= first.blocks + WALL_BLOCKS);
    assert.equal(theirs.terrain_hash, truth.terrain_hash);
    await visitor.page.waitForFunction((hash) => fray.run('stats').terrain_hash === hash, truth.terrain_hash, {polling: 100});
    await visitor.hide(false);
    await visitor.frames(2);
    assert.equal((await visitor.run('net')).repairs, 0);

    const told = visitor.page.waitForEvent('console', (message) => /connection to the server was lost/.test(message.text()));
    server.child.kill('SIGKILL');
    await Promise.all([once(server.child, 'exit'), told]);
    await visitor.find('Play Arena');
    await visitor.leave();
});
