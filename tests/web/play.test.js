// From the title into each game, at a desk and on a phone. The site is served from a sub-path, and any request outside
// it is a fault (WEB-3).
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {DESKTOP, difference, launch, PHONE, serveSite, Visitor} from './browser.js';

const browser = await launch();
const site = await serveSite();
after(() => browser.close());

const distance = (one, other) => Math.hypot(...one.map((part, axis) => part - other[axis]));
const sum = (numbers) => Object.values(numbers).reduce((total, number) => total + number);

/** Each holds a control until `waiting` resolves. */
const byMouse = {
    async move({page}, waiting) {
        await page.keyboard.down('w');
        await waiting();
        await page.keyboard.up('w');
    },
    async turn(visitor, waiting) {
        await visitor.page.mouse.click(500, 300, {button: 'middle'});
        await visitor.page.waitForFunction(() => document.pointerLockElement);
        await visitor.page.mouse.move(800, 300, {steps: 3});
        await waiting();
    },
    async fire({page}, waiting) {
        await page.mouse.down();
        await waiting();
        await page.mouse.up();
    },
};

const drag = (label, across, down) => async (visitor, waiting) => {
    const [x, y] = await visitor.find(label);
    await visitor.finger(1, [x, y]);
    await visitor.frames(1);
    await visitor.finger(1, [x + across, y + down]);
    await waiting();
    await visitor.finger(1);
};
const byTouch = {move: drag('stick', 0, -60), turn: drag('look', 90, 0), fire: drag('FIRE', 0, 0)};

async function play(visitor, name, hasFired) {
    const hands = visitor.hasTouch ? byTouch : byMouse;
    await visitor.reach('play');
    const start = await visitor.until('get player', (player) => player.grounded);
    const first = await visitor.look(`${name}-start`);
    await hands.move(visitor, () => visitor.until('get player', ({pos}) => distance(pos, start.pos) > 2));
    await hands.turn(visitor, () => visitor.until('get player', ({aim}) => distance(aim, start.aim) > 0.1));
    await hands.fire(visitor, () => hasFired(start));
    assert(difference(first, await visitor.look(name)) > 0.1, 'the picture did not follow the player');
}

async function playArena(visitor, name) {
    await visitor.press('Play Arena');
    await visitor.reach('play');
    await visitor.run('arena generated bots=0 seed=3'); // So that any shot is the player's.
    await play(visitor, name, () => visitor.until('stats', ({shots}) => shots > 0));
}

async function playSandbox(visitor, name) {
    await visitor.press('Sandbox');
    await visitor.press('City');
    await visitor.press('Quick deploy');
    await visitor.reach('play');
    await visitor.until('get player', ({pos}) => pos[1] > 10);
    await visitor.run('sandbox city seed=3'); // On the plaza, in place of the flight in.
    await play(visitor, name, (start) => visitor.until('get player', ({rounds}) => sum(rounds) < sum(start.rounds)));
}

async function leaveTitle(visitor, name) {
    await visitor.reach('logo');
    await visitor.frames(4);
    await visitor.look(`${name}-title`);
    await visitor.tap([300, 200]);
    await visitor.find('Play Arena');
    await visitor.run('set resolution 0.4');
    await visitor.frames(2);
    await visitor.look(`${name}-menu`);
}

test('both games are played with keys and mouse', async () => {
    const visitor = await Visitor.arrive(browser, DESKTOP, site, () => {
        const {start} = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (...when) {
            window.hearsMusic ||= this.context.state === 'running' && this.buffer.duration > 30;
            start.apply(this, when);
        };
    });
    await visitor.page.getByText('Tap to power up').waitFor(); // PRES-1: Chromium blocks autoplay.
    await visitor.powerUp();
    await visitor.page.waitForFunction(() => window.hearsMusic);
    await leaveTitle(visitor, 'desk');
    await playArena(visitor, 'desk-arena');
    await visitor.page.evaluate(() => document.exitPointerLock()); // As Escape does.
    await visitor.press('Leave match');
    await playSandbox(visitor, 'desk-sandbox');
    await visitor.leave();
});

test('both games are played by touch, and an upright phone waits (WEB-1, WEB-2)', async () => {
    const visitor = await Visitor.arrive(browser, PHONE, site, () => {
        Element.prototype.requestFullscreen = () => Promise.reject((window.refusal = new TypeError('as on iOS')));
    });
    await visitor.powerUp();
    assert(await visitor.page.evaluate(() => window.refusal), 'it did not ask for the whole screen');
    await leaveTitle(visitor, 'phone');
    await visitor.run('set graphics potato');
    await playArena(visitor, 'phone-arena');
    await visitor.press('Menu');
    await visitor.press('Leave match');
    await playSandbox(visitor, 'phone-sandbox');

    const notice = visitor.page.getByText('Rotate your phone');
    assert(await notice.isHidden());
    await visitor.page.setViewportSize({width: PHONE.viewport.height, height: PHONE.viewport.width});
    await notice.waitFor();
    await visitor.page.setViewportSize(PHONE.viewport);
    await notice.waitFor({state: 'hidden'});
    await visitor.reach('hangar');
    await visitor.look('phone-hangar');
    await visitor.press('Resume');
    await visitor.reach('play');
    await visitor.leave();
});
