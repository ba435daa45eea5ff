// What the browser tests share: Chromium, a static server, and a visitor who uses the page as a player would.
import assert from 'node:assert/strict';
import {Buffer} from 'node:buffer';
import {execFileSync} from 'node:child_process';
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {extname, join, resolve} from 'node:path';
import process from 'node:process';
import {chromium} from 'playwright-core';
import {PNG} from 'pngjs';

export const BUILD = resolve(process.env.FRAY_BUILD ?? 'build');
export const DESKTOP = {viewport: {width: 1024, height: 576}};
export const PHONE = {viewport: {width: 844, height: 390}, isMobile: true, hasTouch: true};

export const PATIENCE_MS = 1000 * Number(process.env.FRAY_PATIENCE_S ?? 180);
const SUB_PATH = '/some/where/';
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm',
               '.svg': 'image/svg+xml'};

/** A page that is isolated like this is told the time to 5 µs. */
const FINE_CLOCK = {'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp'};

/** It draws through Mesa, which with no graphics card is several times as fast as its own SwiftShader. */
export function launch(...flags) {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
        env: {...process.env, EGL_PLATFORM: 'surfaceless'},
        args: ['--use-angle=gl-egl', '--enable-gpu', '--ignore-gpu-blocklist', '--disable-quic', ...flags],
    });
}

/** Serves the site from a sub-path, as a plain web host would. */
export async function serveSite() {
    const server = createServer((request, response) => {
        const {pathname} = new URL(request.url, 'http://localhost');
        const name = pathname.slice(SUB_PATH.length) || 'index.html';
        try {
            assert(pathname.startsWith(SUB_PATH));
            const body = readFileSync(join(BUILD, 'web', name));
            response.writeHead(200, {'content-type': TYPES[extname(name)] ?? 'application/json', ...FINE_CLOCK}).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening).unref());
    return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

export class Visitor {
    faults = [];
    log = [];
    fingers = new Map();

    static async arrive(browser, device, url, script) {
        const visitor = new Visitor();
        const page = (visitor.page = await browser.newPage(device));
        visitor.hasTouch = Boolean(device.hasTouch);
        visitor.devtools = await page.context().newCDPSession(page);
        page.setDefaultTimeout(PATIENCE_MS);
        page.on('pageerror', (error) => visitor.faults.push(error.stack));
        page.on('console', (message) => {
            visitor.log.push(message.text());
            if (message.type() === 'error' || /GL_INVALID|WebGL: INVALID/.test(message.text()))
                visitor.faults.push(message.text());
        });
        page.on('request', (request) => {
            if (!request.url().startsWith(new URL('.', url).href)) visitor.faults.push(`asked for ${request.url()}`);
        });
        if (script) await page.addInitScript(script);
        await page.goto(url);
        return visitor;
    }

    async leave() {
        await this.page.close();
        assert.deepEqual(this.faults, []);
    }

    /** Taps the boot screen if it asks, and waits for the first frame. */
    async powerUp() {
        await this.page.waitForFunction(() => window.fray?.frames || !document.querySelector('#boot button').hidden);
        const button = this.page.getByText('Tap to power up');
        if (await button.isVisible()) await (this.hasTouch ? button.tap() : button.click());
        await this.page.waitForFunction(() => fray.frames || document.querySelector('#boot button').onclick);
        assert(await this.page.evaluate(() => fray.frames), await this.page.textContent('#boot > p'));
        return this;
    }

    run(line) {
        return this.page.evaluate((text) => fray.run(text), line);
    }

    async frames(count) {
        const goal = count + (await this.page.evaluate(() => fray.frames));
        await this.page.waitForFunction((least) => fray.frames >= least, goal);
    }

    /** Asks a query after each frame, until its answer passes. */
    async until(line, passes) {
        for (const began = Date.now(); ; await this.frames(1)) {
            const answer = await this.run(line).catch((error) => ({error: error.message}));
            if (!answer.error && passes(answer)) return answer;
            assert(Date.now() - began < PATIENCE_MS, `${line} stayed ${JSON.stringify(answer)}, against ${passes}`);
        }
    }

    async reach(screen) {
        await this.until('buttons', (buttons) => buttons.screen === screen);
    }

    async find(label) {
        return (await this.until('buttons', (buttons) => buttons[label]))[label];
    }

    /** Puts a finger down or moves it; with no place, lifts it. */
    async finger(id, place) {
        const type = !place ? 'touchEnd' : this.fingers.has(id) ? 'touchMove' : 'touchStart';
        if (place) this.fingers.set(id, {id, x: place[0], y: place[1]});
        const touchPoints = place ? [...this.fingers.values()] : [this.fingers.get(id)];
        if (!place) this.fingers.delete(id);
        await this.devtools.send('Input.dispatchTouchEvent', {type, touchPoints});
    }

    async tap([x, y]) {
        await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
        await this.frames(1);
    }

    async press(label) {
        await this.tap(await this.find(label));
    }

    /** A headless tab is never hidden, so the page is told that it is, and gets no frames meanwhile. */
    hide(isHidden) {
        return this.page.evaluate((value) => {
            if (value) {
                window.withheld = {request: requestAnimationFrame, calls: []};
                window.requestAnimationFrame = (call) => window.withheld.calls.push(call);
            } else {
                window.requestAnimationFrame = window.withheld.request;
                window.withheld.calls.forEach((call) => requestAnimationFrame(call));
            }
            Object.defineProperty(document, 'hidden', {value, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }, isHidden);
    }

    async drop(name, bytes) {
        await this.page.evaluate(([fileName, base64]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
            dispatchEvent(new DragEvent('drop', {dataTransfer}));
        }, [name, Buffer.from(bytes).toString('base64')]);
    }

    /** Saves the page's picture in the build folder, and checks that it shows a scene. */
    async look(name) {
        const file = await this.page.screenshot();
        mkdirSync(join(BUILD, 'web-pictures'), {recursive: true});
        writeFileSync(join(BUILD, 'web-pictures', `${name}.png`), file);
        const {data} = PNG.sync.read(file);
        const counts = new Map();
        for (let at = 0; at < data.length; at += 4) {
            const colour = data.readUInt32BE(at) & 0xf8f8f800;
            counts.set(colour, (counts.get(colour) ?? 0) + 1);
        }
        assert(counts.size > 300, `${name} has only ${counts.size} colours`);
        assert(Math.max(...counts.values()) < 0.5 * (data.length / 4), `${name} is mostly one colour`);
        return data;
    }
}

/** The share of pixels that plainly differ between two pictures. */
export function difference(one, other) {
    let differing = 0;
    for (let at = 0; at < one.length; at += 4)
        differing += [0, 1, 2].some((part) => Math.abs(one[at + part] - other[at + part]) > 32);
    return differing / (one.length / 4);
}
