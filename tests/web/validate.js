// Runs the Khronos validator over files, and fails if it finds an error in any.
import console from 'node:console';
import {readFileSync} from 'node:fs';
import process from 'node:process';
import validator from 'gltf-validator';

for (const path of process.argv.slice(2)) {
    const {issues} = await validator.validateBytes(new Uint8Array(readFileSync(path)), {maxIssues: 0});
    const errors = issues.messages.filter((message) => message.severity === 0);
    for (const {code, pointer, message} of errors.slice(0, 5)) {
        console.error(`${path}: ${pointer}: ${code}: ${message}`);
        process.exitCode = 1;
    }
}
console.log(`${process.argv.length - 2} files validated`);
