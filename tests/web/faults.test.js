// What a browser may do to the game, and what a player may give it.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {after, test} from 'node:test';
import {difference, launch, serveSite, Visitor} from './browser.js';

const SMALL = {viewport: {width: 640, height: 360}};
const STREET = '?play=sandbox&map=street&seed=1';

const browser = await launch('--autoplay-policy=no-user-gesture-required');
const site = await serveSite();
after(() => browser.close());

test('with no WebGL 2 the page says so', async () => {
    const visitor = await Visitor.arrive(browser, SMALL, site, () => (HTMLCanvasElement.prototype.getContext = () => null));
    await visitor.page.getByText('Fray needs WebGL 2').waitFor();
    await visitor.leave();
});

test('a bad option is named, as text', async () => {
    const visitor = await Visitor.arrive(browser, SMALL, `${site}?play=arena&mode=<b>golf`);
    await visitor.page.getByText(/Fray could not start: .*--mode.*<b>golf/).waitFor();
    await visitor.leave();
});

test('a game outlasts a lost context, a hidden tab and full storage', async () => {
    const visitor = await (await Visitor.arrive(browser, SMALL, site + STREET)).powerUp();
    const {page} = visitor;
    await visitor.until('get player', (player) => player.grounded);
    const before = await visitor.look('street');
    await page.evaluate(() => {
        window.loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
        window.loser.loseContext();
    });
    await page.getByText('taken its graphics back').waitFor();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await page.evaluate(() => window.loser.restoreContext());
    await visitor.frames(2);
    await visitor.press('Resume');
    await visitor.frames(1);
    assert(difference(before, await visitor.look('street-restored')) < 0.05);
    visitor.faults = visitor.faults.filter((fault) => !/does not belong to this context/.test(fault));

    await visitor.run('solid box stone 0 0 -8 4 3 -7.6');
    await visitor.run('blast 2 1 -7.6 1');
    assert((await visitor.run('stats')).bodies > 0);
    await visitor.run('tick 600');
    assert.equal((await visitor.run('stats')).bodies, 0, 'the shards did not come to rest');

    await visitor.hide(true);
    const {tick} = await visitor.run('stats');
    await visitor.hide(false);
    await visitor.frames(2);
    assert.equal((await visitor.run('stats')).tick, tick);
    await visitor.press('Resume');
    await visitor.until('stats', (stats) => stats.tick > tick);

    await page.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
            throw new DOMException('', 'QuotaExceededError');
        };
    });
    await visitor.run('set fov 77');
    await visitor.hide(true);
    assert.match(await page.textContent('#toast'), /storage is full/);
    await visitor.leave();
});

test('with storage blocked it plays all the same', async () => {
    const visitor = await Visitor.arrive(browser, SMALL, `${site}?play=sandbox&map=field&perf`, () => {
        IDBFactory.prototype.open = () => {
            throw new DOMException('', 'SecurityError');
        };
    });
    await visitor.powerUp();
    assert.match(await visitor.page.textContent('#toast'), /storage is blocked/);
    await visitor.until('stats', ({tick, creatures}) => tick > 0 && creatures > 0);
    assert.match(JSON.stringify(await visitor.run('set perf')), /on|true/); // CRE-16
    await visitor.look('field');
    await visitor.leave();
});

test('settings last, typing reaches the console, and dropped files are played or refused (PRES-9)', async () => {
    const visitor = await (await Visitor.arrive(browser, SMALL, `${site}?play=arena&map=flat&bots=0`)).powerUp();
    const {page} = visitor;
    await page.keyboard.press('F1');
    await visitor.frames(2);
    await page.keyboard.type('set name Zoëx');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Enter');
    await page.keyboard.press('F1');
    await visitor.until('set name', (answer) => Object.values(answer).includes('Zoë'));
    await page.keyboard.press('Escape');
    await visitor.press('Leave match');
    await visitor.find('Play Arena');

    const refused = page.waitForEvent('console', (message) => /broken\.vxl: /.test(message.text()));
    await visitor.drop('broken.vxl', [1, 2, 3]);
    await refused;
    const kept = page.waitForEvent('console', (message) => /tone/.test(message.text()));
    await visitor.drop('tone.ogg', readFileSync('tests/samples/tone.ogg'));
    await kept;
    await visitor.drop('my island.fray', readFileSync('tests/samples/map-v1.fray'));
    await visitor.reach('play');
    assert.equal((await visitor.run('stats')).blocks, 2621246);

    await page.reload();
    await visitor.powerUp();
    assert(Object.values(await visitor.run('set name')).includes('Zoë'));
    const stored = await page.evaluate(() => new Promise((done) => {
        indexedDB.open('fray').onsuccess = ({target}) => {
            target.result.transaction('files').objectStore('files').getAllKeys().onsuccess = (event) => done(event.target.result);
        };
    }));
    assert.deepEqual(stored, ['/home/web_user/.config/fray/settings.ini', '/home/web_user/.local/share/fray/music/tone.ogg']);
    await visitor.leave();
});
