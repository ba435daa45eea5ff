// WEB-4: a tour of the city in Chromium, for `make soak`. Game time is advanced without drawing. Each stop is checked,
// timed, and left as a picture in the build folder's web-pictures.
import assert from 'node:assert/strict';
import {DESKTOP, launch, PHONE, serveSite, Visitor} from './browser.js';

const SOAK_MS = 120000;
const PICTURE_AFTER_FRAMES = 3;

const browser = await launch();
const site = await serveSite();

for (const [name, device] of Object.entries({desk: DESKTOP, phone: PHONE})) {
    const visitor = await (await Visitor.arrive(browser, device, site)).powerUp();
    await visitor.reach('logo');
    await visitor.tap([300, 200]);
    for (const screen of ['Settings', 'Wardrobe', 'Join', 'Sandbox']) {
        await visitor.press(screen);
        await visitor.reach(screen.toLowerCase());
        await visitor.look(`tour-${name}-${screen.toLowerCase()}`);
        await visitor.page.keyboard.press('Escape');
    }
    await visitor.leave();
}

const visitor = await (await Visitor.arrive(browser, DESKTOP, `${site}?play=sandbox&seed=1`)).powerUp();

/** `expect` lines among the commands fail the tour. */
async function stop(name, ...lines) {
    const began = Date.now();
    await visitor.page.evaluate((all) => all.forEach((line) => fray.run(line)), lines);
    console.log(`${name}: ${Date.now() - began} ms`);
    await visitor.frames(PICTURE_AFTER_FRAMES);
    await visitor.look(`tour-${name}`);
}

await stop('insertion', 'deploy frame', 'tick 590', 'get player', 'expect pos.y > 10');
await visitor.page.keyboard.press('Space');
await visitor.frames(2);
await stop('landing', 'tick 600', 'get player', 'expect grounded == true');
await stop('allies', 'sandbox city seed=1', 'allies 8', 'tick 2500', 'aim player -244 10 60', 'summon stalker 8',
           'camera -180 7 4 -204 3 62', 'tick 400', 'stats', 'expect allies >= 8');
await stop('kestrel', 'spawn kestrel doomed -200 30 50', 'camera -180 20 10 -200 22 50', 'hurt doomed 10000', 'tick 40',
           'get doomed', 'expect alive == false');
for (const material of ['glass', 'concrete', 'brick'])
    await stop(`ceiling-${material}`, 'sandbox flat', `structure block 0 -40 30 24 24 material=${material}`,
               'blast 5 10 -28 5', 'cut -12 8 -34 -3 11 -27', 'tick 240', 'camera 0 7.5 -18 -1 11 -32', 'get block',
               'expect hp < 100');

await stop('soak', 'sandbox city seed=1', 'allies 8', 'summon stalker 8', 'input player fire=1');
const first = await visitor.page.evaluate(() => fray.frames);
await visitor.page.waitForTimeout(SOAK_MS);
const frames = (await visitor.page.evaluate(() => fray.frames)) - first;
assert((await visitor.run('stats')).tick > 0 && frames > 0);
console.log(`soak: ${((1000 * frames) / SOAK_MS).toFixed(1)} frames a second`);
await visitor.leave();
await browser.close();
