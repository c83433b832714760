// SPDX-License-Identifier: GPL-2.0
/** @file Tables, on the page and as files. */
import { button, div, el } from './dom.js';
import { counted, csvField, shown } from './format.js';

/** @typedef {import('./capture.js').Cell} Cell */

/**
 * @template R
 * @typedef {object} Column
 * @property {string} name
 * @property {(row: R) => Cell} cell
 * @property {string | null} [unit]
 * @property {number} [decimals]
 * @property {boolean} [isText]
 * @property {(row: R, text: string) => Node | string} [render] In place of the text.
 * @property {boolean} [onlyInFile]
 */

const PAGE_ROWS = 100;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function save(name, blob) {
	const href = URL.createObjectURL(blob);

	el('a', { href, download: `gpuprof-${name}` }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

/**
 * @template R
 * @param {string} name Of the file, with no ending.
 * @param {() => {columns: Column<R>[], rows: R[]}} get
 * @returns {HTMLButtonElement}
 */
export function csvButton(name, get) {
	return button('CSV', `Save ${name} as CSV`, () => {
		const { columns, rows } = get();
		const lines = rows.map(row => columns.map(column => csvField(column.cell(row), column.decimals)).join());

		save(`${name}.csv`, new Blob([`${[columns.map(column => column.name).join(), ...lines].join('\n')}\n`], { type: 'text/csv' }));
	});
}

/**
 * @param {string} name
 * @param {Partial<Column<import('./store.js').Row>>} more
 * @returns {Column<import('./store.js').Row>} That key of each row.
 */
export function keyed(name, more = {}) {
	return { name, cell: row => row[name], ...more };
}

/**
 * @template R
 * @param {Column<R>} column
 * @param {R} row
 * @returns {HTMLTableCellElement}
 */
function cellElement(column, row) {
	const cell = column.cell(row);
	const text = column.isText && cell === null ? '' : shown(cell, column.decimals);

	return el('td', { className: column.isText ? 'text' : '' }, column.render?.(row, text) ?? text);
}

/**
 * A long one is shown a page at a time.
 * @template R
 * @param {Column<R>[]} allColumns
 * @param {R[]} rows
 * @param {number} pageRows
 * @returns {HTMLElement}
 */
export function grid(allColumns, rows, pageRows = PAGE_ROWS) {
	const columns = allColumns.filter(column => !column.onlyInFile), body = el('tbody');
	const more = button('', 'Show more rows', addPage);

	function addPage() {
		for (const row of rows.slice(body.rows.length, body.rows.length + pageRows))
			body.append(el('tr', {}, ...columns.map(column => cellElement(column, row))));
		more.hidden = body.rows.length === rows.length;
		more.textContent = `Show more of ${counted(rows.length, 'row')}`;
	}

	const headings = columns.map(column => el('th', { scope: 'col', className: column.isText ? 'text' : '' },
		column.name, column.unit && el('small', {}, ` ${column.unit}`)));

	addPage();
	return div('grid', el('table', {}, el('thead', {}, el('tr', {}, ...headings)), body), more);
}

/**
 * @template R
 * @param {string} name For its file.
 * @param {Column<R>[]} columns
 * @param {R[]} rows
 * @returns {HTMLElement}
 */
export function table(name, columns, rows) {
	return div('table', div('tools', csvButton(name, () => ({ columns, rows }))), grid(columns, rows));
}
