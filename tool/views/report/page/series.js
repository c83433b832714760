// SPDX-License-Identifier: GPL-2.0
/** @file One process's frames on one display. A frame is known by its index here. */

/** @typedef {import('./capture.js').Capture} Capture */
/** @typedef {import('./capture.js').Cell} Cell */
/** @typedef {import('./store.js').Row} Row */

/**
 * @param {ArrayLike<number>} sorted
 * @param {number} value
 * @returns {number} The index of the first that is not below it.
 */
export function search(sorted, value) {
	let low = 0, high = sorted.length;

	while (low < high) {
		const middle = (low + high) >>> 1;

		if (sorted[middle] < value)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/**
 * @param {Cell} cell
 * @returns {number} NaN if it is missing.
 */
export function numberOf(cell) {
	return Array.isArray(cell) ? cell[0] : Number(cell ?? NaN);
}

export class Series {
	/**
	 * @param {Capture} capture
	 * @param {Row} row Of its table "series".
	 * @param {Row[]} measures Its rows of the summary.
	 */
	constructor(capture, row, measures) {
		this.capture = capture;
		this.number = /** @type {number} */ (row.number);
		this.name = /** @type {string} */ (row.name);
		this.unjudged = /** @type {number} */ (row.unjudged);
		this.measures = new Map(measures.map(measure => [measure.name, measure]));
		this.count = /** @type {number} */ (measures[0].value);
		/** @type {Map<string, any>} */
		this.cache = new Map();
	}

	/**
	 * @param {Capture} capture
	 * @returns {Series[]} The longest first.
	 */
	static allOf(capture) {
		const starts = capture.summary.flatMap((row, index) => row.name === 'frames' ? [index] : []);

		return capture.table('series').map((row, i) =>
			new Series(capture, row, capture.summary.slice(starts[i], starts[i + 1])));
	}

	/**
	 * @template T
	 * @param {string} key
	 * @param {() => T} make
	 * @returns {T}
	 */
	#once(key, make) {
		if (!this.cache.has(key))
			this.cache.set(key, make());
		return this.cache.get(key);
	}

	/**
	 * @param {string} name
	 * @returns {Row[]}
	 */
	table(name) {
		return this.#once(`/${name}`, () => this.capture.table(`series/${this.number}/${name}`));
	}

	/** @returns {{blocks: Uint32Array, rows: Uint16Array}} Where each frame is stored. */
	get #places() {
		return this.#once('.places', () => {
			const blocks = new Uint32Array(this.count), rows = new Uint16Array(this.count);
			let frame = 0;

			this.capture.blocks.forEach((owners, block) => owners.forEach((owner, row) => {
				if (owner >> 1 === this.number) {
					blocks[frame] = block;
					rows[frame++] = row;
				}
			}));
			return { blocks, rows };
		});
	}

	/**
	 * @param {string} name
	 * @param {number} frame
	 * @returns {Cell}
	 */
	cell(name, frame) {
		const { blocks, rows } = this.#places;

		return this.capture.cells(name, blocks[frame])[rows[frame]];
	}

	/**
	 * @param {number} frame
	 * @returns {boolean} Whether it has a timeline.
	 */
	hasTimeline(frame) {
		const { blocks, rows } = this.#places;

		return !this.capture.leftOut.includes('timeline') || this.capture.blocks[blocks[frame]][rows[frame]] % 2 === 1;
	}

	/**
	 * @param {string} name
	 * @returns {Float64Array} A cause is its place in the table "causes".
	 */
	column(name) {
		return this.#once(name, () => {
			const values = new Float64Array(this.count), { blocks, rows } = this.#places;
			const causes = new Map(this.table('causes').map((row, index) => [row.cause, index]));
			/** @type {Cell[]} */
			let cells = [];

			for (let i = 0; i < values.length; i++) {
				if (!i || blocks[i] !== blocks[i - 1])
					cells = this.capture.cells(name, blocks[i]);

				const cell = cells[rows[i]];

				values[i] = typeof cell === 'string' ? causes.get(cell) ?? NaN : numberOf(cell);
			}
			return values;
		});
	}

	/**
	 * @param {string} name
	 * @returns {Float64Array} For a chart, in which the wait on a still screen is no spike.
	 */
	curve(name) {
		if (!this.capture.figures.get(name)?.spans_idleness)
			return this.column(name);
		return this.#once(`~${name}`, () => {
			const values = this.column(name).slice();

			for (const frame of this.having('idle'))
				values[frame] = NaN;
			return values;
		});
	}

	/**
	 * @param {number} ns Since boot.
	 * @returns {number} On a chart. Runs that are compared both begin at 0.
	 */
	seconds(ns) {
		return (ns - (this.capture.side ? this.column('ts')[0] : 0)) / 1e9;
	}

	/** @returns {Float64Array} Each frame's place on a chart. */
	get times() {
		return this.#once('.times', () => {
			const origin = this.seconds(0);

			return this.column('ts').map(ns => origin + ns / 1e9);
		});
	}

	/**
	 * @param {'cause' | 'idle'} name
	 * @returns {number[]} The frames that are late, or that follow a still screen.
	 */
	having(name) {
		return this.#once(`?${name}`, () => {
			const values = this.column(name), least = name === 'cause' ? 0 : 1, frames = [];

			for (let i = 0; i < values.length; i++) {
				if (values[i] >= least)
					frames.push(i);
			}
			return frames;
		});
	}

	/**
	 * @param {number} seconds
	 * @returns {number} The frame that ended nearest to then.
	 */
	nearest(seconds) {
		const times = this.times, next = Math.min(search(times, seconds), this.count - 1);

		return next && seconds - times[next - 1] < times[next] - seconds ? next - 1 : next;
	}

	/**
	 * @param {number} ns
	 * @returns {number} The frame with this time, or near it.
	 */
	frameAt(ns) {
		return this.nearest(this.seconds(ns));
	}
}
