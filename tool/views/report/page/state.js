// SPDX-License-Identifier: GPL-2.0
/** @file What the reader has chosen. Each part of the page listens for changes. */

/** @typedef {import('./series.js').Series} Series */
/** @typedef {'series' | 'frame' | 'range' | 'matches' | 'theme'} Change */

const SHORTEST_S = 0.02;

export class State {
	/** @param {Series[]} all With two captures, one of each, and both are drawn. */
	constructor(all) {
		this.all = all;
		this.series = all[all[0].capture.side ? 1 : 0];
		this.frame = 0;
		this.from = 0;
		this.to = 1;
		/** @type {number[]} The frames that meet the filter. */
		this.matches = [];
		/** @type {{changes: Change[], listener: () => void}[]} */
		this.listeners = [];
	}

	/** @returns {Series[]} */
	get drawn() {
		return this.series.capture.side ? this.all : [this.series];
	}

	/** @returns {[number, number]} The range that shows all. */
	get whole() {
		const from = Math.min(...this.drawn.map(series => series.times[0]));
		const to = Math.max(...this.drawn.map(series => series.times[series.count - 1]));
		const margin = Math.max((to - from) / 100, SHORTEST_S / 2);

		return [from - margin, to + margin];
	}

	/**
	 * @param {Change[]} changes
	 * @param {() => void} listener
	 * @returns {() => void} Ends the listening.
	 */
	on(changes, listener) {
		this.listeners.push({ changes, listener });
		return () => {
			this.listeners = this.listeners.filter(each => each.listener !== listener);
		};
	}

	/** @param {Change[]} changed */
	tell(...changed) {
		for (const { changes, listener } of this.listeners) {
			if (changes.some(change => changed.includes(change)))
				listener();
		}
	}

	/**
	 * It opens on the worst frame of the first thing to fix, or else on the slowest.
	 * @param {Series} series
	 */
	choose(series) {
		const worst = series.table('fixes')[0] ?? series.table('slowest')[0];

		this.series = series;
		this.frame = worst ? series.frameAt(worst.ts) : 0;
		this.matches = [];
		[this.from, this.to] = this.whole;
		this.tell('series', 'range', 'frame');
	}

	/**
	 * The charts follow it if it is out of their range.
	 * @param {number} frame
	 */
	select(frame) {
		this.frame = Math.max(0, Math.min(frame, this.series.count - 1));

		const at = this.series.times[this.frame], half = (this.to - this.from) / 2;

		if (at < this.from || at > this.to)
			this.show(at - half, at + half);
		this.tell('frame');
	}

	/**
	 * @param {number} from In seconds.
	 * @param {number} to
	 */
	show(from, to) {
		const [first, last] = this.whole;
		const length = Math.min(Math.max(to - from, SHORTEST_S), last - first);

		this.from = Math.max(first, Math.min((from + to - length) / 2, last - length));
		this.to = this.from + length;
		this.tell('range');
	}

	/**
	 * @param {number} factor Of the range's length.
	 * @param {number} at The time that stays in its place.
	 */
	zoom(factor, at = this.series.times[this.frame]) {
		this.show(at - (at - this.from) * factor, at + (this.to - at) * factor);
	}
}
