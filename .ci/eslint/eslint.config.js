import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'html'];

export default [
    {ignores: ['**/target/', '**/node_modules/']},
    js.configs.recommended,
    {
        languageOptions: {globals: {...globals.browser, d3: 'readonly', angular: 'readonly'}},
        plugins: {style: stylistic},
        rules: {
            'curly': 'error',
            'eqeqeq': 'error',
            'no-eval': 'error',
            'no-restricted-properties': ['error', ...markup.map(property => ({property, message: 'Labels must stay text.'}))],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'style/indent': ['error', 4],
            'style/max-len': ['error', 160],
            'style/no-trailing-spaces': 'error',
            'style/quotes': ['error', 'single'],
            'style/semi': 'error',
        },
    },
];
