// Measures the site in Chromium: its size, the time to each game's first frame, and benchmarks beside their native runs.
// usage: node tests/web/measure.js [BENCHMARK...]
import {execFileSync} from 'node:child_process';
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import process from 'node:process';
import {gzipSync} from 'node:zlib';
import {BUILD, DESKTOP, launch, serveSite, Visitor} from './browser.js';

const SIMULATION = 'load dig tower arch lattice mesh match island fracture bites bake ragdoll collapse swarm'.split(' ');

const files = readdirSync(join(BUILD, 'web')).filter((name) => !name.endsWith('.gz'));
const bytes = files.reduce((total, name) => total + gzipSync(readFileSync(join(BUILD, 'web', name))).length, 0);
console.log(`download: ${(bytes / 1e6).toFixed(2)} MB gzipped`);

const browser = await launch('--autoplay-policy=no-user-gesture-required');
const site = await serveSite();
for (const query of process.argv[2] ? [] : ['', '?play=arena&seed=1', '?play=sandbox&seed=1']) {
    const visitor = await (await Visitor.arrive(browser, DESKTOP, site + query)).powerUp();
    const firstFrameMs = await visitor.page.evaluate(() => fray.firstFrameMs);
    console.log(`first frame of ${query || 'the title'}: ${(firstFrameMs / 1000).toFixed(1)} s`);
    await visitor.leave();
}

const page = await browser.newPage();
await page.goto(`${site}server.json`);
for (const name of process.argv[2] ? process.argv.slice(2) : SIMULATION) {
    const words = ['bench', name, '--json'];
    const find = (lines) => lines.map((line) => JSON.parse(line)).find((result) => result.name === name).ms;
    const nativeMs = find(execFileSync(join(BUILD, 'fray'), words, {stdio: 'pipe'}).toString().trim().split('\n'));
    const wasmMs = find(await page.evaluate(async (given) => {
        const lines = [];
        (await (await import('./fray.js')).default({page: {keyLabel: String}, print: (line) => lines.push(line)})).callMain(given);
        return lines;
    }, words));
    console.log(`${name}: ${wasmMs.toPrecision(3)} ms, ${(wasmMs / nativeMs).toFixed(2)} times native`);
}
await browser.close();
