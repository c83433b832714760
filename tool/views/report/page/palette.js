// SPDX-License-Identifier: GPL-2.0
/** @file Colours, and for each cause a shape, so that none is told by its colour alone. */
import { el } from './dom.js';

/** Paul Tol's and Okabe and Ito's, for readers who are colour-blind. */
const COLOURS = ['#e69f00', '#aa4499', '#d55e00', '#ee3377', '#009e73', '#999933', '#cc3311', '#33bbee',
	'#cc79a7', '#8866dd', '#44aa99', '#0077bb', '#888888'];

const SHAPES = [
	'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
	'M-4.5-4.5h9v9h-9z',
	'M0 6L-6-4.5H6z',
	'M0-6L6 4.5H-6z',
	'M0-6L6 0 0 6-6 0z',
	'M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z',
	'M0-6.5L1.9-2.2 6.4-1.8 3 1.4 4 6 0 3.6-4 6-3 1.4-6.4-1.8-1.9-2.2z',
	'M6 0L-4.5 6V-6z',
	'M-5.5-5H5.5L-5.5 5H5.5z',
	'M-6-3h12v6h-12z',
	'M-6 0L4.5 6V-6z',
	'M0-6.5L6 0H2.5V6h-5V0H-6z',
	'M-3-5.5L0-2.5 3-5.5 5.5-3 2.5 0 5.5 3 3 5.5 0 2.5-3 5.5-5.5 3-2.5 0-5.5-3z',
].map(path => new Path2D(path));

/** @type {Record<string, string>} Asking for one makes the browser work out every style. */
const themeColours = {};

/**
 * @param {number} index Of a cause, or of anything else.
 * @returns {string}
 */
export function colourOf(index) {
	return COLOURS[index % COLOURS.length];
}

/**
 * @param {string} name Of a variable in style.css.
 * @returns {string}
 */
export function themed(name) {
	const root = document.documentElement, key = `${root.className} ${name}`;

	themeColours[key] ??= getComputedStyle(root).getPropertyValue(`--${name}`);
	return themeColours[key];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} cause
 * @param {number} x
 * @param {number} y
 */
export function drawCause(pen, cause, x, y) {
	pen.translate(x, y);
	pen.fillStyle = colourOf(cause);
	pen.fill(SHAPES[cause % SHAPES.length]);
	pen.translate(-x, -y);
}

/**
 * @param {import('./series.js').Series} series
 * @param {string} name Of a cause; or empty.
 * @returns {HTMLElement} The name, after its shape.
 */
export function causeLabel(series, name) {
	const cause = series.table('causes').findIndex(row => row.cause === name);
	const canvas = el('canvas', { width: 28, height: 28 }), pen = canvas.getContext('2d');

	if (!pen || cause < 0)
		return el('span', {}, name);
	pen.scale(2, 2);
	drawCause(pen, cause, 7, 7);
	return el('span', { className: 'cause' }, canvas, name);
}
