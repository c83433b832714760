// SPDX-License-Identifier: GPL-2.0
/** @file The selected frame: its explanation, its timeline, and its figures beside the medians. */
import { div, el, fill } from './dom.js';
import { cellOf, shown } from './format.js';
import { causeLabel } from './palette.js';
import { Plot } from './plot.js';
import { numberOf } from './series.js';
import { csvButton, grid } from './table.js';
import { Timeline } from './timeline.js';

/** @typedef {import('./state.js').State} State */
/** @typedef {import('./capture.js').Cell} Cell */
/** @typedef {{figure: import('./capture.js').Figure, value: Cell, median: Cell}} Leaf */

/** A figure that is this many times its median, or more, stands out. */
const NOTABLE_RATIO = 1.5;

/**
 * @param {import('./columns.js').Place} place A late frame.
 * @returns {HTMLElement} Its cause, with any detail and culprit.
 */
export function findingTitle({ series, frame }) {
	const more = ['detail', 'culprit'].map(name => series.cell(name, frame)).filter(Boolean);

	return el('span', {}, causeLabel(series, String(series.cell('cause', frame))), more.length > 0 && ` (${more.join(', ')})`);
}

/**
 * @param {State} state
 * @returns {import('./dom.js').Child[]}
 */
function explanation({ series, frame }) {
	/** @type {(name: string) => Cell} */
	const cell = name => series.cell(name, frame);
	/** @type {(term: string, text: Cell | Node) => Node[]} */
	const item = (term, text) => text ? [el('dt', {}, term), el('dd', {}, text instanceof Node ? text : String(text))] : [];
	const verdict = cell('late') === null ? 'not judged' : cell('late') ? 'late' : 'on time';

	return [
		el('h2', {}, `Frame ${cell('frame')}${series.capture.side && `, ${series.capture.side}`}: ${verdict}`),
		el('p', { className: 'hint' }, `${shown(cell('frame_time'), 3)} ms, at ${(numberOf(cell('ts')) / 1e9).toFixed(3)} s since boot`,
			cell('budget') !== null && `, for a budget of ${shown(cell('budget'), 1)} ms`,
			cell('idle') === true && ', after the screen had stood still'),
		el('dl', {},
			...item('Cause', cell('cause') && findingTitle({ series, frame })),
			...item('Why', cell('evidence')),
			...item('Try', cell('advice')),
			...item('Notes', cell('notes'))),
	];
}

/**
 * @param {State} state
 * @param {string} [group] Or all.
 * @returns {Leaf[]}
 */
function leaves({ series, frame }, group) {
	const medians = new Map(series.table(`medians/${series.cell('pid', frame)}`).map(row => [row.name, row]));

	return [...series.capture.figures.values()].filter(figure => figure.group && figure.group === (group ?? figure.group))
		.map(figure => {
			const value = series.cell(figure.name, frame), row = medians.get(figure.name);

			return { figure, value, median: cellOf({ ...row, estimate: row?.estimate || Array.isArray(value) }, 'median') };
		});
}

/** @type {(leaf: Leaf) => number} */
const ratioOf = leaf => numberOf(leaf.value) / numberOf(leaf.median);

/** @type {(leaf: Leaf) => boolean} People are spared what this frame and most others lack. */
const isTelling = leaf => leaf.value === undefined || Boolean(numberOf(leaf.value) || numberOf(leaf.median));

/** @type {import('./table.js').Column<Leaf>[]} */
const COLUMNS = [
	{ name: 'group', cell: leaf => leaf.figure.group, onlyInFile: true },
	{ name: 'name', isText: true, cell: leaf => leaf.figure.name, render: (leaf, text) => el('span', { title: leaf.figure.description }, text) },
	{ name: 'value', cell: leaf => leaf.value, render: leaf => shown(leaf.value, leaf.figure.decimals) },
	{ name: 'median', cell: leaf => leaf.median, render: leaf => shown(leaf.median, leaf.figure.decimals) },
	{
		name: 'ratio',
		decimals: 2,
		cell: leaf => Number.isFinite(ratioOf(leaf)) ? ratioOf(leaf) : null,
		render: (leaf, text) => ratioOf(leaf) >= NOTABLE_RATIO ? el('strong', {}, `▲ ${text}`) : text,
	},
	{ name: 'unit', isText: true, cell: leaf => leaf.figure.unit },
];

/**
 * A branch is filled only while it is open.
 * @param {State} state
 * @param {string} group
 * @returns {HTMLDetailsElement}
 */
function branch(state, group) {
	const body = div(''), element = el('details', { open: group !== 'counters', ontoggle: update }, el('summary', {}, group), body);

	function update() {
		fill(body, element.open && grid(COLUMNS, leaves(state, group).filter(isTelling), Infinity));
	}

	state.on(['frame'], update);
	return element;
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
export function framePanel(state) {
	const words = div('words'), timeline = new Timeline(state), plot = new Plot(timeline);
	const lacking = el('p', { className: 'hint' }, 'This frame’s timeline is left out: the run is long, and no late frame is near.');
	const groups = new Set(state.drawn.flatMap(series => [...series.capture.figures.values()].flatMap(figure => figure.group ?? [])));

	words.setAttribute('aria-live', 'polite');
	timeline.onZoom = () => plot.redraw();
	state.on(['theme'], timeline.onZoom);
	state.on(['frame'], () => {
		fill(words, ...explanation(state));
		lacking.hidden = state.series.hasTimeline(state.frame);
		plot.element.hidden = !lacking.hidden;
		if (lacking.hidden) {
			timeline.load();
			plot.redraw();
		}
	});
	return el('section', { id: 'frame', className: 'card', tabIndex: 0 }, words, plot.element, lacking,
		div('tree', div('heading', el('h3', {}, 'Beside the median'),
			div('tools', csvButton('frame', () => ({ columns: COLUMNS, rows: leaves(state) })))),
		...[...groups].map(group => branch(state, group))));
}
