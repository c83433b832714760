// SPDX-License-Identifier: GPL-2.0
/** @file The charts, and the controls that move through the frames. */
import { Chart } from './chart.js';
import { figureOptions, figuresOf } from './columns.js';
import { button, div, el, fill, labelled, section } from './dom.js';
import { causeLabel } from './palette.js';
import { Plot } from './plot.js';
import { search } from './series.js';

/** @typedef {import('./state.js').State} State */

const FIRST_SHOWN = ['cpu_time', 'gpu_time', 'clock', 'bandwidth', 'memory'];

/**
 * @param {State} state
 * @param {1 | -1} way
 */
function stepToLate(state, way) {
	const late = state.series.having('cause');

	state.select(late[way > 0 ? search(late, state.frame + 1) : search(late, state.frame) - 1] ?? state.frame);
}

/**
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function takeKey(state, event) {
	/** @type {(way: 1 | -1) => void} */
	const step = way => event.shiftKey ? stepToLate(state, way) : state.select(state.frame + way);
	/** @type {Record<string, () => void>} */
	const actions = {
		ArrowLeft: () => step(-1),
		ArrowRight: () => step(1),
		'+': () => state.zoom(0.5),
		'=': () => state.zoom(0.5),
		'-': () => state.zoom(2),
		0: () => state.show(...state.whole),
	};
	const isTyping = event.target instanceof Element && event.target.matches('select, input:not([type=range]), #inspection *');

	if (actions[event.key] && !isTyping && !event.ctrlKey && !event.altKey && !event.metaKey) {
		event.preventDefault();
		actions[event.key]();
	}
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
function controls(state) {
	const slider = labelled('Frame', el('input', { type: 'range', min: '0', oninput: () => state.select(+slider.value) }));

	state.on(['frame'], () => {
		slider.max = String(state.series.count - 1);
		slider.value = String(state.frame);
		slider.setAttribute('aria-valuetext', `frame ${state.series.cell('frame', state.frame)}`);
	});
	document.addEventListener('keydown', event => takeKey(state, event));
	return div('controls',
		button('‹ late', 'Previous late frame (Shift and left arrow)', () => stepToLate(state, -1)),
		slider,
		button('late ›', 'Next late frame (Shift and right arrow)', () => stepToLate(state, 1)),
		button('+', 'Zoom in (+)', () => state.zoom(0.5)),
		button('−', 'Zoom out (-)', () => state.zoom(2)),
		button('All', 'Show the whole run (0)', () => state.show(...state.whole)));
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
function legend(state) {
	const element = div('legend');
	/** @type {(name: string, text: string) => HTMLElement} */
	const key = (name, text) => el('span', {}, el('i', { className: name }), text);

	state.on(['series', 'matches'], () => {
		const { drawn, series, matches } = state;
		const causes = new Set(drawn.flatMap(each => each.table('causes').filter(row => row.frames).map(row => row.cause)));

		fill(element,
			...drawn.length > 1 ? [key('before', 'before'), key('curve', 'after')] : [],
			series.capture.figures.has('budget') && key('budget', 'budget'),
			...[...causes].map(cause => causeLabel(series, cause)),
			drawn.some(each => each.capture.losses.length) && key('lost', 'records lost'),
			series.having('idle').length > 0 && key('still', 'screen still'),
			series.capture.marks.length > 0 && key('mark', 'mark'),
			matches.length > 0 && key('match', 'meets the filter'));
	});
	return element;
}

/**
 * @param {State} state
 * @returns {HTMLElement}
 */
export function charts(state) {
	const figures = figuresOf(state.drawn), main = div(''), others = div('others');
	/** @type {Set<string>} */
	const names = new Set();

	/** @param {string} name */
	function add(name) {
		const figure = figures.get(name);

		if (!figure || names.has(name))
			return;

		const chart = new Chart(state, figure);
		const close = button('×', `Remove the chart of ${name}`, () => {
			stops.forEach(stop => stop());
			plot.remove();
			names.delete(name);
			chooser.focus({ preventScroll: true });
		});
		const plot = new Plot(chart, ...chart.isMain ? [] : [close]);
		const stops = [
			state.on(['range', 'matches', 'theme'], () => plot.redraw()),
			state.on(['frame'], () => plot.remark()),
		];

		plot.element.title = figure.description;
		names.add(name);
		(chart.isMain ? main : others).append(plot.element);
	}

	const chooser = labelled('Figure to chart', el('select', {},
		...figureOptions([...figures.values()].filter(figure => figure.group))));
	const addChosen = button('Add chart', 'Add a chart of this figure', () => {
		add(chooser.value);
		others.querySelector(`[data-name="${CSS.escape(chooser.value)}"]`)?.scrollIntoView({ block: 'nearest' });
	});
	const addMetrics = button('Add all metrics', 'Add a chart of each metric', () =>
		[...figures.values()].filter(figure => figure.group === 'metrics').forEach(figure => add(figure.name)));

	addMetrics.hidden = ![...figures.values()].some(figure => figure.group === 'metrics');
	['frame_time', ...FIRST_SHOWN].forEach(add);
	return section('charts', 'Frames', main, legend(state), controls(state),
		el('p', { className: 'hint' }, 'Click or use ← → to select; with Shift, the next late frame. ',
			'Drag, Ctrl and wheel, or + − to zoom; double-click or 0 for all.'),
		div('controls', chooser, addChosen, addMetrics), others);
}
