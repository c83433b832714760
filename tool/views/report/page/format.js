// SPDX-License-Identifier: GPL-2.0
/** @file Cells as text, for people and for CSV. */

/** @typedef {import('./capture.js').Cell} Cell */

/**
 * @param {Cell} cell
 * @param {number} [decimals]
 * @returns {string}
 */
export function shown(cell, decimals) {
	if (Array.isArray(cell))
		return `~${shown(cell[0], decimals)}`;
	if (typeof cell === 'boolean')
		return cell ? 'yes' : 'no';
	if (typeof cell === 'number')
		return decimals === undefined ? String(cell) : cell.toFixed(decimals);
	return cell === undefined ? 'left out' : cell ?? '–';
}

/**
 * @param {import('./store.js').Row | undefined} row Of a table that says what is an estimate.
 * @param {string} key
 * @returns {Cell}
 */
export function cellOf(row, key) {
	return row?.estimate && typeof row[key] === 'number' ? [row[key]] : row?.[key] ?? null;
}

/**
 * A spreadsheet would take some text for a formula, so that gets a quote before it.
 * @param {Cell} cell
 * @param {number} [decimals]
 * @returns {string}
 */
export function csvField(cell, decimals) {
	if (typeof cell === 'string') {
		const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;

		return /[\s,;"']/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
	}
	if (Array.isArray(cell))
		return csvField(cell[0], decimals);
	return typeof cell === 'number' ? shown(cell, decimals) : String(cell ?? '');
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
	return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
