// A stranger's whole life on a public server, from a phone: registering, watching, playing, and being voted out.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import process from 'node:process';
import {createInterface} from 'node:readline';
import {after, test} from 'node:test';
import {setTimeout as rest} from 'node:timers/promises';
import {BUILD, launch, PATIENCE_MS, PHONE, Visitor} from './browser.js';

const PASSWORD = 'purl-two';
const UPRIGHT_PHONE = {...PHONE, viewport: {width: 390, height: 760}};

const scratch = mkdtempSync(join(tmpdir(), 'fray-'));
const browser = await launch();
const children = [];
after(async () => {
    children.forEach((child) => child.kill('SIGKILL'));
    await browser.close();
    rmSync(scratch, {recursive: true, maxRetries: 5});
});

function start(program, ...words) {
    const child = spawn(program, words, {cwd: scratch, env: {...process.env, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch}});
    const running = {child, log: '', answers: [], tell: (lines) => child.stdin.write(`${lines}\n`)};
    children.push(child);
    child.stderr.on('data', (text) => (running.log += text));
    createInterface(child.stdout).on('line', (line) => running.answers.push(JSON.parse(line)));
    return running;
}

async function eventually(find, evidence = () => '') {
    for (const began = Date.now(); ; await rest(20)) {
        const found = find();
        if (found) return found;
        assert(Date.now() - began < PATIENCE_MS, `never ${find} ${evidence()}`);
    }
}

async function serve(port) {
    const server = start(join(BUILD, 'fray-server'), '--bind', '127.0.0.1', '--port', port, '--config', 'server.ini', '--accounts', 'accounts.db');
    server.tell('net');
    return Object.assign(server, await eventually(() => server.answers.shift()));
}

function linkFor(name) {
    return eventually(() => readFileSync(join(scratch, 'mail'), 'utf8').match(`account ${name},.*\\s+(http\\S+)\\s`)?.[1]);
}

async function enrol(url, name) {
    const post = (path, fields) => fetch(url + path, {method: 'POST', body: new URLSearchParams(fields)});
    await post('/register', {name, address: `${name}@example.org`, password: PASSWORD});
    assert((await post('/confirm', new URL(await linkFor(name)).searchParams)).ok);
}

/** A native client who ticks all the while, to stay connected. */
function seat(url, name) {
    const player = start(join(BUILD, 'fray'), 'run', '-');
    const tick = () => {
        if (player.answers.shift()) player.tell('tick 6\nnet');
    };
    player.child.stdin.on('error', () => {});
    player.child.stdout.on('data', tick);
    player.tell(`login ${url} ${name} ${PASSWORD}\nconnect ${new URL(url).host} team=0\nnet`);
    return player;
}

async function picture(page, name) {
    mkdirSync(join(BUILD, 'web-pictures'), {recursive: true});
    await page.screenshot({path: join(BUILD, 'web-pictures', `${name}.png`)});
}

async function register(url) {
    const page = await browser.newPage(UPRIGHT_PHONE);
    await page.goto(`${url}/register`);
    for (const address of ['purl@gmail.com', 'purl@example.org']) {
        await page.getByLabel('Name').fill('Purl');
        await page.getByLabel('E-mail').fill(address);
        await page.getByLabel(/^Password/).fill(PASSWORD);
        await page.getByText('Sign up', {exact: true}).tap();
        await page.getByText(address.includes('gmail') ? 'not taken here' : 'Check your mail').waitFor();
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
        if (address.includes('gmail')) await picture(page, 'register');
    }
    await page.goto(await linkFor('Purl'));
    await page.getByText('Confirm my account').tap();
    await page.getByText('Welcome, Purl').waitFor();
    await page.close();
}

async function type(visitor, label, text) {
    await visitor.press(label);
    await visitor.frames(1);
    await visitor.page.keyboard.type(text);
    await visitor.frames(1);
    await visitor.page.keyboard.press('Enter');
    await visitor.frames(1);
}

test('a player registers, watches, plays, is voted out and banned, and is still banned after a restart', async () => {
    writeFileSync(join(scratch, 'mail'), '');
    const neighbours = start('/usr/bin/python3', resolve('tests/shell/neighbours.py'));
    const {smtp} = await eventually(() => neighbours.answers.shift());
    writeFileSync(join(scratch, 'server.ini'),
                  `map = flat\nteam_size = 1\nsmtp_url = smtp://127.0.0.1:${smtp}\nmail_from = fray@example.org\n`);
    let server = await serve('0');
    const url = `http://127.0.0.1:${server.port}`;
    const logs = (words) => eventually(() => server.log.includes(words));
    await Promise.all([register(url), enrol(url, 'Knit'), enrol(url, 'Cable')]);

    const visitor = await Visitor.arrive(browser, PHONE, `${url}/`);
    const hears = (words) => eventually(() => visitor.log.some((line) => line.includes(words)),
                                        () => `${words}\n${visitor.log.join('\n')}\n${server.log}`);
    await visitor.powerUp();
    await visitor.run('set resolution 0.25');
    await visitor.run('set graphics potato');
    await visitor.reach('account');
    const [tab] = await Promise.all([visitor.page.waitForEvent('popup'), visitor.press('Sign up')]);
    await tab.waitForURL(`${url}/register`);
    await tab.close();
    await type(visitor, 'Name', 'purl');
    await visitor.find('Fray server');
    await picture(visitor.page, 'log-in');
    await type(visitor, 'Password', PASSWORD);
    await logs('Purl joined to watch');
    await visitor.reach('play');

    server.tell('set clock_skip_s 1200\nsay time has passed');
    await logs('time has passed');
    const [knit, cable] = [seat(url, 'Knit'), seat(url, 'Cable')];
    await visitor.run('team 0');
    await Promise.all(['Seated Purl', 'Knit joined Orange', 'Cable joined Orange'].map(logs));
    await visitor.until('get player', (player) => player.alive);

    await visitor.press('Chat');
    await visitor.find('Send');
    await visitor.page.keyboard.type('good morning');
    await visitor.press('Send');
    await logs('good morning');
    await visitor.press('Menu');
    await visitor.press('Vote to kick');
    await visitor.find('Cable');
    await visitor.press('Back');
    await visitor.press('Resume');
    cable.tell('callvote Knit abuse');
    await visitor.find('No');
    await picture(visitor.page, 'vote');
    await visitor.press('No');
    await logs('The vote to kick Knit failed');

    const voteOut = async (caller, seconder, words) => {
        caller.tell(`callvote Purl ${words}`);
        await logs(`kick Purl: ${words}`);
        seconder.tell('yes');
    };
    await voteOut(knit, cable, 'griefing');
    await hears('removed until the next match: voted out (griefing)');

    // A restart forgets the match and the wait between calls, but not the vote.
    const restart = async () => {
        server.child.kill('SIGTERM');
        await once(server.child, 'exit');
        writeFileSync(join(scratch, 'server.ini'), 'map = flat\nteam_size = 1\nclock_skip_s = 1200\n');
        server = await serve(String(server.port));
    };
    await restart();
    const team = [seat(url, 'Knit'), seat(url, 'Cable')];
    await visitor.run(`connect ${new URL(url).host} team=0`);
    await Promise.all(['Purl', 'Knit', 'Cable'].map((name) => logs(`${name} joined Orange`)));
    await voteOut(...team, 'more griefing');
    await hears('banned for 23 h: voted out twice (more griefing)');

    await restart();
    visitor.log.length = 0;
    await visitor.run(`connect ${new URL(url).host}`);
    await hears('banned for 23 h: voted out twice (more griefing)');
    visitor.faults = visitor.faults.filter((fault) => !fault.includes('403'));
    await visitor.leave();
});
