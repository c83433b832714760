// SPDX-License-Identifier: GPL-2.0
/** @file Frames' figures as the columns of tables. */
import { button, el } from './dom.js';
import { causeLabel } from './palette.js';

/** @typedef {import('./series.js').Series} Series */
/** @typedef {import('./capture.js').Figure} Figure */
/** @typedef {{series: Series, frame: number}} Place */
/** @typedef {import('./table.js').Column<Place>} Column */

/**
 * @param {Series[]} drawn
 * @returns {Map<string, Figure>} Those that any of them has.
 */
export function figuresOf(drawn) {
	return new Map(drawn.flatMap(series => [...series.capture.figures]));
}

/**
 * @param {Series[]} drawn
 * @param {string} name
 * @returns {Column}
 */
export function figureColumn(drawn, name) {
	const figure = figuresOf(drawn).get(name);

	return {
		name,
		unit: figure?.unit,
		decimals: figure?.decimals,
		isText: figure?.is_text ?? ['cause', 'detail', 'notes'].includes(name),
		cell: ({ series, frame }) => series.cell(name, frame),
		render: name === 'cause' ? ({ series }, text) => causeLabel(series, text) : undefined,
	};
}

/**
 * @param {import('./state.js').State} state
 * @param {Place} place
 * @param {string} text
 * @returns {HTMLButtonElement} One that selects the frame, and brings it into view.
 */
export function frameLink(state, { series, frame }, text) {
	const link = button(text, `Show frame ${series.cell('frame', frame)}`, () => {
		if (series !== state.series)
			state.choose(series);
		state.select(frame);
		document.getElementById('frame')?.focus({ preventScroll: true });
		document.getElementById('work')?.scrollIntoView();
	});

	link.className = 'link';
	return link;
}

/**
 * @param {Figure[]} figures
 * @returns {HTMLOptGroupElement[]} For a select element.
 */
export function figureOptions(figures) {
	return [...new Set(figures.map(figure => figure.group))].map(group => el('optgroup', { label: group ?? 'frame' },
		...figures.filter(figure => figure.group === group)
			.map(({ name, description }) => el('option', { value: name, title: description }, name))));
}
