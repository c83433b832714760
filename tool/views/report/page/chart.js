// SPDX-License-Identifier: GPL-2.0
/** @file One figure over time. That of frame_time also has the budget and the late frames. */
import { figureColumn } from './columns.js';
import { shown } from './format.js';
import { drawCause, themed } from './palette.js';
import { GAP, reduce } from './reduce.js';
import { search } from './series.js';

/** @typedef {import('./plot.js').Easel} Easel */
/** @typedef {import('./series.js').Series} Series */
/** @typedef {{series: Series, values: Float64Array, frames: number[], colour: string, isDashed: boolean}} Curve */

const SYMBOL_PIXELS = 7;
const DOT_PIXELS = 8;
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

/**
 * @param {Easel} easel
 * @param {Curve} curve
 */
function drawCurve({ pen, width, x, y }, { series: { times }, values, frames, colour, isDashed }) {
	const hasDots = !isDashed && frames.length < width / DOT_PIXELS;

	pen.strokeStyle = pen.fillStyle = themed(colour);
	pen.lineWidth = frames.length < width / 2 ? 1.5 : 1;
	pen.setLineDash(isDashed ? [5, 4] : []);
	pen.beginPath();
	frames.forEach((frame, i) => {
		const begins = (frames[i - 1] ?? GAP) === GAP;

		if (frame === GAP)
			return;
		pen[begins ? 'moveTo' : 'lineTo'](x(times[frame]), y(values[frame]));
		if (hasDots || (begins && (frames[i + 1] ?? GAP) === GAP))
			pen.fillRect(x(times[frame]) - 1.5, y(values[frame]) - 1.5, 3, 3);
	});
	pen.stroke();
	pen.setLineDash([]);
}

/**
 * Those that share a pixel are drawn once, and none is narrower than one.
 * @param {Easel} easel
 * @param {number[][]} spans In seconds, in order.
 * @param {string} colour
 * @param {number} top
 */
function drawBands({ pen, width, height, x }, spans, colour, top = 0) {
	let reached = -1;

	pen.fillStyle = themed(colour);
	for (const [from, to] of spans) {
		const left = Math.max(Math.floor(x(from)), reached), right = Math.min(Math.floor(x(to)) + 1, width);

		if (right > left) {
			pen.fillRect(left, top, right - left, height - top);
			reached = right;
		}
	}
}

/**
 * Where they crowd, the longest stands for the rest.
 * @param {Easel} easel
 * @param {Series} series
 */
function drawLate({ pen, width, x, y }, series) {
	const { times } = series, values = series.column('frame_time'), causes = series.column('cause');
	/** @type {Map<number, number>} */
	const longest = new Map(), origin = x(0), scale = x(1) - origin;

	for (const frame of series.having('cause')) {
		const at = origin + times[frame] * scale, place = Math.round(at / SYMBOL_PIXELS);

		if (at >= 0 && at <= width && !(values[longest.get(place) ?? GAP] >= values[frame]))
			longest.set(place, frame);
	}
	for (const frame of longest.values())
		drawCause(pen, causes[frame], x(times[frame]), Math.max(y(values[frame] || 0), 0));
}

export class Chart {
	/**
	 * @param {import('./state.js').State} state
	 * @param {import('./capture.js').Figure} figure
	 */
	constructor(state, figure) {
		this.state = state;
		this.figure = figure;
		this.name = figure.name;
		this.title = figure.unit ? `${figure.name} (${figure.unit})` : figure.name;
		this.unit = 's';
		this.link = 'frames';
		this.isMain = figure.name === 'frame_time';
		/** @type {import('uplot').Axis} */
		this.yAxis = { values: (chart, splits) => splits.map(compact.format) };
		/** @type {Curve[]} */
		this.curves = [];
	}

	/**
	 * @param {number} width
	 * @returns {{x: number[], y: number[], height: number}}
	 */
	prepare(width) {
		const { from, to, drawn, series: chosen } = this.state;
		/** @type {(series: Series, name: string, colour: string) => Curve} */
		const curve = (series, name, colour) => ({
			series,
			colour,
			isDashed: name !== this.name,
			values: series.curve(name),
			frames: reduce(series.times, series.column('frame'), series.curve(name), from, to, width),
		});
		let least = 0, most = 0;

		this.curves = drawn.map(series => curve(series, this.name, series.capture.side === 'before' ? 'before' : 'curve'));
		if (this.isMain)
			this.curves.push(curve(chosen, 'budget', 'ink'));
		for (const { values, frames } of this.curves) {
			for (const frame of frames.filter(each => each !== GAP)) {
				least = Math.min(least, values[frame]);
				most = Math.max(most, values[frame]);
			}
		}
		return { x: [from, to], y: [1.08 * least, 1.08 * most || 1], height: this.isMain ? 260 : 130 };
	}

	/** @param {Easel} easel */
	paint(easel) {
		const { series, drawn, matches, from, to } = this.state, { times, capture } = series;
		/** @type {(spans: number[][]) => number[][]} */
		const inView = spans => spans.filter(span => span[0] <= to && span[1] >= from);

		drawBands(easel, inView(series.having('idle').map(i => [times[i - 1] ?? times[i], times[i]])), 'still');
		for (const each of drawn)
			drawBands(easel, inView(each.capture.losses.map(loss => [each.seconds(loss.begin), each.seconds(loss.end)])), 'lost');
		if (this.isMain) {
			drawBands(easel, inView(capture.marks.map(mark => Array(2).fill(series.seconds(mark.ts)))), 'faint');
			drawBands(easel, matches.slice(search(matches, search(times, from)), search(matches, search(times, to)))
				.map(i => [times[i], times[i]]), 'ink', easel.height - 7);
		}
		this.curves.forEach(curve => drawCurve(easel, curve));
		for (const each of this.isMain ? drawn : []) {
			easel.pen.globalAlpha = each === series ? 1 : 0.45;
			drawLate(easel, each);
		}
	}

	/** @returns {number} */
	marked() {
		return this.state.series.times[this.state.frame];
	}

	/**
	 * @param {number} seconds
	 * @returns {string}
	 */
	read(seconds) {
		const { drawn, series: chosen, frame } = this.state;

		return drawn.map(series => {
			const at = Number.isNaN(seconds) && series === chosen ? frame :
				series.nearest(Number.isNaN(seconds) ? chosen.times[frame] : seconds);

			return `${series.capture.side} #${series.cell('frame', at)}: ${shown(series.cell(this.name, at), this.figure.decimals)}`.trim();
		}).join('   ');
	}

	/**
	 * @param {number} from
	 * @param {number} to
	 */
	show(from, to) {
		this.state.show(...(Number.isFinite(from) ? /** @type {[number, number]} */ ([from, to]) : this.state.whole));
	}

	/**
	 * Where frames crowd, a click means the spike.
	 * @param {number} seconds
	 * @param {number} reach
	 */
	pick(seconds, reach) {
		const { series } = this.state, values = series.curve(this.name);
		const end = search(series.times, seconds + reach);
		let best = series.nearest(seconds);

		for (let i = search(series.times, seconds - reach); i < end; i++)
			best = values[i] > (values[best] || 0) ? i : best;
		this.state.select(best);
	}

	/** @returns {{columns: import('./table.js').Column<any>[], rows: any[]}} Every frame in the range. */
	data = () => {
		const { from, to, drawn } = this.state;
		const names = ['frame', 'ts', this.name, ...this.isMain ? ['budget', 'late', 'cause'] : [], 'notes'];
		/** @type {import('./table.js').Column<import('./columns.js').Place>[]} */
		const columns = names.map(name => figureColumn(drawn, name));

		if (drawn.length > 1)
			columns.unshift({ name: 'run', cell: ({ series }) => series.capture.side });
		return {
			columns,
			rows: drawn.flatMap(series => {
				const first = search(series.times, from);

				return Array.from({ length: search(series.times, to) - first }, (unused, i) => ({ series, frame: first + i }));
			}),
		};
	};

	/** @returns {string} */
	caption() {
		return this.state.drawn.map(({ capture, name }) =>
			`${{ before: 'Before, in grey: ', after: 'After: ' }[capture.side] ?? ''}${name} in ${capture.about.name}`).join('. ');
	}
}
