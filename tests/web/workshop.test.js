// The Workshop in a page. What it exports passes the Khronos validator.
import assert from 'node:assert/strict';
import {existsSync, readFileSync} from 'node:fs';
import {after, test} from 'node:test';
import validator from 'gltf-validator';
import {launch, serveSite, Visitor} from './browser.js';

const MODELS = '../shared/data/gltf';

const browser = await launch('--autoplay-policy=no-user-gesture-required');
after(() => browser.close());
const visitor = await Visitor.arrive(browser, {viewport: {width: 885, height: 540}}, `${await serveSite()}?play=arena&map=flat&bots=0`);
const {page} = visitor;

async function openWorkshop() {
    await visitor.powerUp();
    await visitor.run('set graphics potato');
    await visitor.run('set resolution 0.4');
    await page.keyboard.press('Escape');
    await visitor.press('Leave match');
    await visitor.press('Workshop');
    await visitor.reach('workshop');
}

async function lift(bone) {
    const [x, y] = await visitor.find(bone);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y - 70);
    await page.mouse.up();
    await visitor.until('buttons', (buttons) => buttons[bone][1] < y - 20);
}

/** Returns how many clips it has. */
async function exportAndValidate() {
    const [download] = await Promise.all([page.waitForEvent('download'), visitor.press('Export')]);
    const {issues, info} = await validator.validateBytes(new Uint8Array(readFileSync(await download.path())), {maxIssues: 0});
    assert.deepEqual(issues.messages.filter((message) => message.severity === 0).slice(0, 5), []);
    return info.animationCount;
}

test('a posed mitten is exported with its clips', async () => {
    await openWorkshop();
    await lift('LeftHand');
    await page.keyboard.press('k');
    await visitor.look('workshop');
    assert.equal(await exportAndValidate(), 26);
});

test('so are real skinned models', {skip: !existsSync(MODELS)}, async () => {
    for (const [name, bone, clips] of [['Fox.glb', 'b_Tail03_014', 3], ['RiggedFigure.glb', 'bone 18', 1], ['Knight.glb', 'lowerarm.l', 76]]) {
        await visitor.drop(name, readFileSync(`${MODELS}/${name}`));
        await lift(bone);
        await visitor.look(`workshop-${name}`);
        assert.equal(await exportAndValidate(), clips);
    }
});

test('nothing went wrong meanwhile', () => visitor.leave());
