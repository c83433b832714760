// SPDX-License-Identifier: GPL-2.0
/** @file Chooses the frames that a curve needs at a given zoom. */
import { search } from './series.js';

export const GAP = -1;

/**
 * Of each pixel's frames it keeps the lowest and the highest, so that no spike is lost.
 * @param {Float64Array} times
 * @param {Float64Array} numbers The frames'. Where they jump, frames are missing.
 * @param {Float64Array} values
 * @param {number} from
 * @param {number} to
 * @param {number} pixels
 * @returns {number[]} Frames, with GAP wherever the curve breaks.
 */
export function reduce(times, numbers, values, from, to, pixels) {
	const end = Math.min(search(times, to) + 1, times.length), step = (to - from) / pixels, kept = [];

	for (let i = Math.max(search(times, from) - 1, 0); i < end;) {
		const limit = times[i] + step;
		let low = GAP, high = GAP, least = Infinity, most = -Infinity, breaks = false;

		do {
			const value = values[i];

			breaks ||= Number.isNaN(value) || numbers[i] !== numbers[i - 1] + 1;
			if (value < least) {
				least = value;
				low = i;
			}
			if (value > most) {
				most = value;
				high = i;
			}
		} while (++i < end && times[i] < limit);

		if (breaks)
			kept.push(GAP);
		if (low !== GAP)
			kept.push(Math.min(low, high));
		if (low !== high)
			kept.push(Math.max(low, high));
	}
	return kept;
}
