// SPDX-License-Identifier: GPL-2.0
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
	js.configs.recommended,
	{
		rules: {
			eqeqeq: 'error',
			'no-shadow': 'error',
			'no-var': 'error',
			'prefer-const': 'error',
			// What comes from a capture must stay text.
			'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(property => ({ property }))],
		},
	},
	{ files: ['tool/**'], languageOptions: { globals: globals.browser } },
	{ files: ['tests/**'], languageOptions: { sourceType: 'commonjs', globals: { ...globals.node, ...globals.browser } } },
];
