// SPDX-License-Identifier: GPL-2.0
/** @file One run's data. sheet.c and events.c say how it is laid out. */
import { pieceArray, pieceLines } from './store.js';

/** @typedef {import('./store.js').Row} Row */
/** @typedef {number | string | boolean | null} Value */
/** @typedef {Value | [number] | undefined} Cell An estimate is in brackets; undefined was left out. */

/**
 * @typedef {object} Figure
 * @property {number} index
 * @property {string} name
 * @property {string | null} group Its branch of a frame's tree.
 * @property {string | null} unit
 * @property {number} decimals
 * @property {string} description
 * @property {string} tier
 * @property {boolean} is_text
 * @property {boolean} spans_idleness
 */

/**
 * @typedef {object} Event
 * @property {'frame' | 'flip' | 'thread' | 'range' | 'job' | 'clock'} kind
 * @property {number} begin In ns.
 * @property {number} end
 * @property {Row | null} owner
 * @property {number | null} unit
 * @property {number | null} number
 * @property {string | null} word
 */

export class Capture {
	/**
	 * @param {number} run
	 * @param {string} side "before" or "after"; empty if it is alone.
	 */
	constructor(run, side) {
		this.run = run;
		this.side = side;
		this.about = this.table('capture')[0];
		this.summary = this.table('summary');
		this.owners = this.table('owners');
		this.marks = this.table('marks');
		this.losses = this.table('losses');
		this.eventBlocks = this.table('events');
		/** @type {string[]} */
		this.leftOut = this.table('left-out').map(row => row.tier);
		/** @type {Map<string, Figure>} */
		this.figures = new Map(this.table('figures').map(row => [row.name, /** @type {Figure} */ (row)]));
		/** @type {number[][]} */
		this.blocks = [];
		for (let rows; (rows = pieceArray(`${run}/${this.blocks.length}/rows`));)
			this.blocks.push(rows);
		/** @type {Map<string, {block: number, cells: Cell[]}>} The block of each figure that was last asked for. */
		this.unpacked = new Map();
		/** @type {Map<number, any[][]>} The blocks of events that were last asked for. */
		this.unpackedEvents = new Map();
	}

	/**
	 * @param {string} name
	 * @returns {Row[]}
	 */
	table(name) {
		return pieceLines(`${this.run}/${name}`);
	}

	/**
	 * @param {string} name Of a figure.
	 * @param {number} block
	 * @returns {Cell[]}
	 */
	cells(name, block) {
		let latest = this.unpacked.get(name);

		if (latest?.block !== block) {
			latest = { block, cells: this.#unpack(this.figures.get(name), block) };
			this.unpacked.set(name, latest);
		}
		return latest.cells;
	}

	/**
	 * @param {Figure | undefined} figure
	 * @param {number} block
	 * @returns {Cell[]}
	 */
	#unpack(figure, block) {
		const rows = this.blocks[block];
		/** @type {(part: string) => Cell[] | undefined} */
		const part = name => {
			const cells = pieceArray(`${this.run}/${block}/${figure?.index}/${name}`);

			return cells?.length === 1 ? Array(rows.length).fill(cells[0]) : cells;
		};

		if (!figure || figure.tier === 'kept')
			return part('all') ?? Array(rows.length).fill(null);

		const focus = part('focus'), rest = part('rest');
		const lacking = this.leftOut.includes(figure.tier) ? undefined : null;
		let inFocus = 0, inRest = 0;

		return rows.map(row => row % 2 ? focus?.[inFocus++] ?? null : rest ? rest[inRest++] : lacking);
	}

	/**
	 * @param {number} from In ns.
	 * @param {number} to
	 * @returns {Event[]} Those that reach into that time, by their beginnings.
	 */
	events(from, to) {
		/** @type {Event[]} */
		const events = [], known = this.unpackedEvents;

		this.unpackedEvents = new Map();
		for (const [block, span] of this.eventBlocks.entries()) {
			if (span.begin > to || span.end < from)
				continue;

			const rows = known.get(block) ?? ['focus', 'rest'].flatMap(part => pieceLines(`${this.run}/events/${block}/${part}`));

			this.unpackedEvents.set(block, rows);
			for (const row of rows.filter(each => each[1] * 1e3 <= to && (each[1] + each[2]) * 1e3 >= from)) {
				const [kind, us, length, owner, unit, number, word] = row;

				events.push({ kind, begin: us * 1e3, end: (us + length) * 1e3, owner: this.owners[owner] ?? null, unit, number, word });
			}
		}
		return events.sort((a, b) => a.begin - b.begin);
	}
}
