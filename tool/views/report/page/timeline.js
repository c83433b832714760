// SPDX-License-Identifier: GPL-2.0
/** @file What happened around the selected frame, in ms from its being submitted. */
import { colourOf, themed } from './palette.js';
import { numberOf } from './series.js';

/** @typedef {import('./capture.js').Event} Event */
/** @typedef {import('./plot.js').Easel} Easel */

const LANE_PIXELS = 24;
const RANGE_LANES = 8;
const KINDS = ['frame', 'range', 'thread', 'job', 'clock', 'flip'];

/**
 * @param {Event} event
 * @returns {string}
 */
function laneOf({ kind, unit, number }) {
	const gpu = unit ? `GPU ${unit}` : 'GPU';

	return {
		frame: 'frames',
		range: number ? `ranges ${number + 1}` : 'ranges',
		thread: `thread ${number}`,
		job: number === null ? gpu : `${gpu} queue ${number}`,
		clock: `${gpu} clock`,
		flip: 'flip',
	}[kind];
}

/**
 * @param {Event} event
 * @returns {string}
 */
function labelOf({ kind, owner, unit, number, word }) {
	return {
		frame: `#${number}${word ? ` late: ${word}` : ''}`,
		range: word ?? '',
		thread: word === 'running' ? `running on CPU ${unit}` : word === 'preempted' ? 'waiting for a CPU' : `asleep: ${word}`,
		job: `${owner?.process ?? (owner ? `pid ${owner.pid}` : 'no owner')}${word ? ` (${word})` : ''}`,
		clock: word ?? `${Math.round((number ?? 0) / 1e3)} MHz`,
		flip: `#${number} until shown${word ? ` (${word})` : ''}`,
	}[kind];
}

/** @param {Event[]} ranges By their beginnings. Each gets the number of the first lane that is free. */
function stack(ranges) {
	/** @type {number[]} */
	const ends = [];

	for (const range of ranges) {
		const free = ends.findIndex(end => end <= range.begin);

		range.number = free < 0 ? Math.min(ends.length, RANGE_LANES - 1) : free;
		ends[range.number] = range.end;
	}
}

export class Timeline {
	/** @param {import('./state.js').State} state */
	constructor(state) {
		this.state = state;
		this.name = 'timeline';
		this.title = 'Timeline';
		this.unit = 'ms';
		this.origin = 0;
		this.whole = [0, 1];
		this.range = this.whole;
		/** @type {Event[]} */
		this.events = [];
		/** @type {string[]} From the top. */
		this.lanes = [];
		this.onZoom = () => {};
		/** @type {import('uplot').Axis} */
		this.yAxis = {
			size: 100,
			grid: { show: false },
			splits: () => this.lanes.map((lane, i) => -i),
			values: () => this.lanes,
		};
	}

	/** It reaches from the frame's beginning until it was shown, and a little more. */
	load() {
		const { series, frame } = this.state, pid = series.cell('pid', frame);
		/** @type {(name: string) => number} */
		const ms = name => numberOf(series.cell(name, frame)) || 0;
		const before = Math.max(series.cell('idle', frame) ? 0 : ms('frame_time'), ms('work_time')) || ms('budget') || 1;
		const after = Math.max(ms('present_time'), ms('gpu_time') - before), margin = (before + after) / 5;

		this.origin = ms('ts');
		this.range = this.whole = [-before - margin, after + margin];
		this.events = series.capture.events(this.origin + this.whole[0] * 1e6, this.origin + this.whole[1] * 1e6)
			.filter(({ kind, unit, owner }) => kind === 'thread' || kind === 'range' ? owner?.pid === pid :
				kind === 'job' || kind === 'clock' || unit === series.number);
		stack(this.events.filter(event => event.kind === 'range'));
		this.lanes = KINDS.flatMap(kind => [...new Set(this.events.filter(event => event.kind === kind).map(laneOf))].sort());
	}

	/**
	 * @param {number} ns
	 * @returns {number}
	 */
	#ms(ns) {
		return (ns - this.origin) / 1e6;
	}

	/** @returns {{x: number[], y: number[], height: number}} */
	prepare() {
		const lanes = Math.max(this.lanes.length, 1);

		return { x: this.range, y: [0.5 - lanes, 0.5], height: 34 + lanes * LANE_PIXELS };
	}

	/**
	 * @param {Event} event
	 * @returns {[string, string]} Its colour, and that of its label.
	 */
	#coloursOf({ kind, owner, number, word }) {
		const { series, frame } = this.state;

		if (kind === 'frame' || kind === 'flip')
			return number === series.cell('frame', frame) ? [themed('ink'), themed('card')] : [themed('block'), themed('ink')];
		if (kind === 'range')
			return [colourOf(7), 'black'];
		if (kind === 'clock')
			return [themed(word ? 'still' : 'block'), themed('ink')];
		if (kind === 'thread' && word !== 'running')
			return word === 'preempted' ? [colourOf(0), 'black'] : [themed('still'), themed('faint')];
		return owner?.pid === series.cell('pid', frame) ? [themed('curve'), themed('card')] : [colourOf(8), 'black'];
	}

	/** @param {Easel} easel */
	paint({ pen, width, x, y }) {
		for (const event of this.events) {
			const left = Math.max(x(this.#ms(event.begin)), -1), right = Math.min(x(this.#ms(event.end)), width + 1);
			const middle = y(-this.lanes.indexOf(laneOf(event))), label = labelOf(event);
			const [colour, ink] = this.#coloursOf(event);
			const seam = event.kind === 'thread' ? -0.5 : 1;

			if (right < left)
				continue;
			pen.fillStyle = colour;
			pen.fillRect(left, middle - LANE_PIXELS / 2 + 2, Math.max(right - left - seam, 1), LANE_PIXELS - 4);
			pen.fillStyle = ink;

			const fitting = [label, label.split(/[ :]/)[0]].find(text => right - left > 20 && pen.measureText(text).width < right - left - 6);

			if (fitting)
				pen.fillText(fitting, left + 3, middle);
		}
	}

	/**
	 * @param {number} ms
	 * @param {number} y
	 * @returns {string}
	 */
	read(ms, y) {
		const near = (this.range[1] - this.range[0]) / 300;
		const event = this.events.findLast(each => laneOf(each) === this.lanes[Math.abs(Math.round(y))] &&
			this.#ms(each.begin) <= ms && this.#ms(each.end) + near >= ms);

		return event ? `${labelOf(event)}: ${((event.end - event.begin) / 1e6).toFixed(3)} ms` : '';
	}

	/**
	 * @param {number} from
	 * @param {number} to
	 */
	show(from, to) {
		if (to - from > 0.01)
			this.range = [Math.max(from, this.whole[0]), Math.min(to, this.whole[1])];
		this.onZoom();
	}

	pick() {}

	/** @returns {{columns: import('./table.js').Column<Event>[], rows: Event[]}} */
	data = () => ({
		rows: this.events,
		columns: [
			{ name: 'lane', cell: laneOf },
			{ name: 'begin', cell: event => event.begin },
			{ name: 'end', cell: event => event.end },
			{ name: 'pid', cell: event => event.owner?.pid },
			{ name: 'what', cell: labelOf },
		],
	});

	/** @returns {string} */
	caption() {
		const { series, frame } = this.state;

		return `Frame ${series.cell('frame', frame)} of ${series.name} in ${series.capture.about.name}`;
	}
}
