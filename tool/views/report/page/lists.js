// SPDX-License-Identifier: GPL-2.0
/** @file Lists of frames: the slowest, and those that meet conditions. */
import { figureColumn, figureOptions, frameLink } from './columns.js';
import { button, div, el, fill, labelled, section } from './dom.js';
import { counted } from './format.js';
import { table } from './table.js';

/** @typedef {import('./state.js').State} State */
/** @typedef {{name: string, sign: string, value: number, text: string}} Condition */

/** @type {Record<string, (a: number, b: number) => boolean>} None holds for NaN, which is missing. */
const SIGNS = {
	'>': (a, b) => a > b,
	'>=': (a, b) => a >= b,
	'<': (a, b) => a < b,
	'<=': (a, b) => a <= b,
	'==': (a, b) => a === b,
	'!=': (a, b) => a < b || a > b,
};

/**
 * @param {State} state
 * @param {string} name
 * @param {number[]} frames
 * @param {string[]} more Figures to show.
 * @returns {HTMLElement}
 */
function frameTable(state, name, frames, more = []) {
	const { series } = state;
	const columns = [...new Set(['frame', 'frame_time', 'cpu_time', 'gpu_time', ...more, 'cause', 'notes'])]
		.map(each => figureColumn([series], each));

	columns[0].render = (place, text) => frameLink(state, place, text);
	return table(name, columns, frames.map(frame => ({ series, frame })));
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
export function slowest(state) {
	const body = div('');

	state.on(['series'], () => fill(body,
		frameTable(state, 'slowest', state.series.table('slowest').map(row => state.series.frameAt(row.ts)))));
	return section('slowest', 'Slowest frames', body);
}

class ConditionRow {
	/**
	 * @param {State} state
	 * @param {(row: ConditionRow) => void} onRemove
	 */
	constructor(state, onRemove) {
		this.state = state;
		this.figures = state.series.capture.figures;
		this.name = labelled('Figure', el('select', { onchange: () => this.#fit() }, ...figureOptions([...this.figures.values()]
			.filter(figure => figure.group || figure.name === 'frame' || figure.name === 'cause'))));
		this.sign = labelled('Comparison', el('select'));
		this.number = labelled('Value', el('input', { type: 'number', step: 'any' }));
		this.cause = labelled('Cause', el('select', {}, ...state.series.table('causes').map(row => el('option', {}, row.cause))));
		this.unit = el('span', { className: 'hint' });
		this.element = div('controls', this.name, this.sign, this.number, this.cause, this.unit,
			button('×', 'Remove this condition', () => onRemove(this)));
		this.name.value = this.figures.has('frame_time') ? 'frame_time' : 'frame';
		this.#fit();
	}

	#fit() {
		const isCause = this.name.value === 'cause', sign = this.sign.value;

		fill(this.sign, ...(isCause ? ['==', '!='] : Object.keys(SIGNS)).map(each => el('option', { selected: each === sign }, each)));
		this.number.hidden = isCause;
		this.cause.hidden = !isCause;
		this.unit.textContent = this.figures.get(this.name.value)?.unit ?? '';
	}

	/** @returns {Condition} Its value is NaN until one is typed. */
	get condition() {
		const name = this.name.value, sign = this.sign.value;

		return name === 'cause' ? { name, sign, value: this.cause.selectedIndex, text: this.cause.value } :
			{ name, sign, value: this.number.valueAsNumber, text: this.number.value };
	}
}

/**
 * @param {State} state
 * @param {Condition[]} conditions
 * @returns {import('./dom.js').Child[]}
 */
function results(state, conditions) {
	const { series } = state, { capture } = series;
	const tests = conditions.map(({ name, sign, value }) => ({ values: series.column(name), holds: SIGNS[sign], value }));
	const lacking = conditions.filter(({ name }) => capture.leftOut.includes(capture.figures.get(name)?.tier ?? ''));

	state.matches = [];
	for (let frame = 0; tests.length && frame < series.count; frame++) {
		if (tests.every(({ values, holds, value }) => holds(values[frame], value)))
			state.matches.push(frame);
	}
	state.tell('matches');
	if (!tests.length)
		return [el('p', { className: 'hint' }, 'Give a value. A frame must meet every condition, and a missing figure meets none.')];

	return [
		el('p', { role: 'status' }, el('b', {}, `${state.matches.length.toLocaleString('en')} of ${counted(series.count, 'frame')}`), ', as with ',
			el('code', {}, `--where '${conditions.map(({ name, sign, text }) => `${name} ${sign} ${text}`).join(' and ')}'`),
			lacking.length > 0 && `. But this page has ${lacking[0].name} only around late frames`),
		state.matches.length > 0 && frameTable(state, 'filtered', state.matches, conditions.map(({ name }) => name)),
	];
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
export function filter(state) {
	/** @type {Set<ConditionRow>} */
	const rows = new Set(), body = div('');
	const form = el('div', { oninput: () => setTimeout(update) });
	const more = button('Add condition', 'Add a condition', () => add().name.focus());

	function update() {
		fill(body, ...results(state, [...rows].map(row => row.condition).filter(({ value }) => !Number.isNaN(value))));
	}

	/** @returns {ConditionRow} */
	function add() {
		const row = new ConditionRow(state, () => {
			rows.delete(row);
			row.element.remove();
			more.focus();
			update();
		});

		rows.add(row);
		form.append(row.element);
		return row;
	}

	state.on(['series'], () => {
		if (!rows.size)
			add();
		update();
	});
	return section('filter', 'Filter', form, more, body);
}
