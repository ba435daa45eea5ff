import js from '@eslint/js';
import globals from 'globals';

// Paths are from the top of the repository.
export default [
    js.configs.recommended,
    {files: ['web/site/*.js'], languageOptions: {globals: globals.browser}},
    {files: ['web/library.js'], rules: {'no-undef': 'off'}}, // tsc checks its names.
    {files: ['tests/web/*.js'], languageOptions: {globals: {...globals.browser, fray: 'readonly'}}},
];
