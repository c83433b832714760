// SPDX-License-Identifier: GPL-2.0
/** @file What the page opens on: how the run went, and what to fix first. */
import { frameLink } from './columns.js';
import { div, el, fill, section } from './dom.js';
import { cellOf, counted, shown } from './format.js';
import { findingTitle } from './frame.js';
import { causeLabel, colourOf } from './palette.js';
import { csvButton, keyed, table } from './table.js';

/** @typedef {import('./state.js').State} State */
/** @typedef {import('./series.js').Series} Series */

/** @type {[string, string, number][]} The measure, its label and its decimals. */
const TILES = [
	['fps', 'fps', 1],
	['median(frame_time)', 'ms median', 2],
	['p90(frame_time)', 'ms p90', 2],
	['p99(frame_time)', 'ms p99', 2],
	['max(frame_time)', 'ms longest', 2],
	['late_rate', '% late', 2],
];

/**
 * @param {Series} series
 * @returns {string}
 */
function headline({ measures, count, unjudged }) {
	const late = measures.get('late_frames')?.value, frames = counted(count, 'frame');
	// A process's first frame is never judged.
	const rest = unjudged > 1 ? `; ${unjudged.toLocaleString('en')} could not be judged` : '';

	if (late === null)
		return `None of ${frames} could be judged${measures.get('median(budget)')?.value ? '' : ': give the report a --budget'}`;
	return `${late ? late.toLocaleString('en') : 'None'} of ${frames} ${late > 1 ? 'were' : 'was'} late${rest}`;
}

/**
 * @param {Series} series
 * @returns {HTMLElement}
 */
function causes(series) {
	const rows = series.table('causes'), most = Math.max(...rows.map(row => row.frames));

	return div('causes', ...rows.filter(row => row.frames).sort((a, b) => b.frames - a.frames).map(row => {
		const bar = el('i');

		bar.style.width = `${100 * row.frames / most}%`;
		bar.style.background = colourOf(rows.indexOf(row));
		return div('', causeLabel(series, row.cause), el('b', {}, String(row.frames)), el('span', {}, bar));
	}));
}

/**
 * @param {Series} series
 * @returns {HTMLElement}
 */
function outcome(series) {
	const { capture, measures } = series;
	const columns = ['name', 'value', 'unit', 'estimate'].map(name => keyed(name));
	const rows = [...measures.values()].filter(row => row.gpu === null);

	return div('outcome',
		div('heading', el('p', { className: 'hint' }, capture.side && el('b', {}, `${capture.side}: `), `${series.name} in ${capture.about.name}`),
			div('tools', csvButton(capture.side ? `summary-${capture.side}` : 'summary', () => ({ columns, rows })))),
		el('h2', {}, headline(series)),
		div('figures', div('tiles', ...TILES.map(([name, label, decimals]) =>
			div('tile', el('b', {}, shown(cellOf(measures.get(name), 'value'), decimals)), label))),
		causes(series)));
}

/**
 * @param {State} state
 * @returns {HTMLElement | false}
 */
function fixes(state) {
	const { series } = state, rows = series.table('fixes');

	return rows.length > 0 && div('', el('h3', {}, `Fix first${series.capture.side && `, ${series.capture.side}`}`),
		el('ol', { className: 'fixes' }, ...rows.map(row => {
			const frame = series.frameAt(row.ts);

			return el('li', {}, el('h4', {}, findingTitle({ series, frame })),
				el('p', { className: 'hint' }, `${counted(row.frames, 'frame')}, ${row.overrun.toFixed(1)} ms over the budget. `,
					frameLink(state, { series, frame }, `See the worst, #${series.cell('frame', frame)}`)),
				el('p', {}, String(series.cell('advice', frame) ?? '')));
		})));
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
export function verdict(state) {
	const element = el('section', { id: 'verdict', className: 'card' });

	state.on(['series'], () => fill(element, div('outcomes', ...state.drawn.map(outcome)), fixes(state)));
	return element;
}

/**
 * @param {import('./capture.js').Capture} after
 * @returns {HTMLElement}
 */
export function differences(after) {
	/** @type {Record<string, string>} */
	const signs = { worse: '✗', better: '✓', higher: '↑', lower: '↓' };

	return section('differences', 'Differences', table('differences', [
		keyed('name', { isText: true }),
		...['before', 'after'].map(name => keyed(name, { cell: row => cellOf(row, name) })),
		keyed('unit', { isText: true }),
		...['change', 'noise'].map(name => keyed(name, { unit: '%', decimals: 1 })),
		keyed('verdict', { isText: true, render: (row, text) => signs[text] ? el('strong', {}, `${signs[text]} ${text}`) : text }),
	], after.table('comparison')));
}
