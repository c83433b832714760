// SPDX-License-Identifier: GPL-2.0
/** @file What a capture says that is not about its frames. */
import { frameLink } from './columns.js';
import { el, section } from './dom.js';
import { cellOf, counted, shown } from './format.js';
import { keyed, table } from './table.js';

/** @typedef {import('./capture.js').Capture} Capture */
/** @typedef {import('./store.js').Row} Row */

const TEXT = { isText: true };

/**
 * @param {Capture} capture
 * @returns {string[]} What the reader must know before trusting a figure, or missing one.
 */
export function caveats({ summary, leftOut, about, side }) {
	const [records, parts] = ['lost_records', 'lost_parts'].map(name => summary.find(row => row.name === name)?.value);
	const list = new Intl.ListFormat('en-GB');

	return [
		about.why_none && `${about.name} ${about.why_none}.`,
		records && `${counted(records, 'record')} went missing while it was recorded. The charts show where.`,
		parts && `The file lacks ${counted(parts, 'part')}: it is cut or damaged.`,
		...summary.filter(row => row.name.startsWith('no_')).map(row => `No ${row.name.slice(3).replaceAll('_', ' ')}: ${row.text}.`),
		leftOut.length && `The run is long, so its ${list.format(leftOut)} can be seen only around the late and the slowest frames. ` +
			'For more, report on a part of it, with --from and --to.',
		about.more_marks && `The last ${counted(about.more_marks, 'mark')} are left out.`,
	].filter(Boolean).map(text => side ? `${side}: ${text}` : text);
}

/**
 * @param {Capture} capture
 * @returns {Row[]}
 */
function systemRows(capture) {
	const began = capture.about.began_ms;
	const timed = capture.summary.filter(row => row.name.startsWith('boot_first') && row.value !== null);

	return [
		...began ? [{ subject: 'capture', name: 'began', value: new Date(began).toISOString() }] : [],
		...timed.map(row => ({ subject: 'capture', name: row.name, value: `${row.value} s` })),
		...capture.summary.filter(row => row.name === 'model').map(row => ({ subject: `gpu ${row.gpu}`, name: row.name, value: row.text })),
		...capture.table('system'),
	];
}

/**
 * @param {Row} row Of the summary, about a GPU.
 * @returns {string}
 */
function shareName(row) {
	if (row.name === 'gpu_share')
		return `busy for ${row.process ?? 'unknown'} (pid ${shown(row.pid)})`;
	return row.name === 'busy' ? row.name : row.text === 'off' ? row.text : `at ${row.text}`;
}

/**
 * @param {Capture[]} captures
 * @param {import('./state.js').State | null} state Null if there are no frames.
 * @returns {HTMLElement[]}
 */
export function facts(captures, state) {
	/** @type {(id: string, title: string, columns: import('./table.js').Column<Row>[], rowsOf: (capture: Capture) => Row[]) => HTMLElement} */
	const card = (id, title, columns, rowsOf) => {
		const rows = captures.flatMap(capture => rowsOf(capture).map(row => ({ ...row, run: capture.side, capture })));

		return section(id, title, rows.length ? table(id, [...captures.length > 1 ? [keyed('run', TEXT)] : [], ...columns], rows) :
			el('p', { className: 'hint' }, 'The capture has none.'));
	};
	/** @type {(row: Row, text: string) => Node | string} */
	const timeLink = (row, text) => {
		const series = state?.drawn.find(each => each.capture === row.capture);

		return state && series ? frameLink(state, { series, frame: series.frameAt(row.ts) }, text) : text;
	};

	return [
		card('usage', 'GPU use', [keyed('gpu'), { name: 'what', cell: shareName, ...TEXT }, { name: 'share', cell: row => cellOf(row, 'value'), unit: '%', decimals: 1 }],
			capture => capture.summary.filter(row => row.gpu !== null && row.value !== null)),
		card('memory-use', 'GPU memory', [
			keyed('gpu'),
			keyed('pid'),
			keyed('process', { ...TEXT, cell: row => row.pid ? row.process : 'all' }),
			keyed('pool', { ...TEXT, cell: row => row.relative ? `${row.pool}, only the change` : row.pool }),
			...['first', 'most', 'last'].map(name => keyed(name, { unit: 'MiB', decimals: 3 })),
		], capture => capture.table('memory').sort((a, b) => b.most - a.most)),
		card('marks', 'Marks', [{ name: 'time', unit: 's', decimals: 3, cell: row => row.ts / 1e9, render: timeLink },
			keyed('pid'), keyed('kind', TEXT), keyed('text', TEXT)], capture => capture.marks),
		card('system', 'System', ['subject', 'name', 'value'].map(name => keyed(name, TEXT)), systemRows),
	];
}
