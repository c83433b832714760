// SPDX-License-Identifier: GPL-2.0
/** @file One frame's draws, and for each its picture, calls, textures, inputs and program. */
import { button, div, el, fill, labelled, section } from './dom.js';
import { counted } from './format.js';
import { csvButton, grid, keyed } from './table.js';

/** @typedef {import('./store.js').Row} Row */
/** @typedef {import('./dom.js').Child} Child */

const TILING = 'Each draw was timed alone. On a GPU that tiles, that includes loading and storing its tiles, ' +
	'which the draws of a pass otherwise share: compare these times, and do not add them up.';
const UNTIMED = 'No draw could be timed: that needs OpenGL ES 2 or later, with GL_EXT_disjoint_timer_query.';
const STATE = ['framebuffer', 'viewport', 'blend', 'depth', 'stencil', 'cull', 'scissor'];

/**
 * @param {Row[]} rows
 * @param {string[]} names
 * @returns {import('./table.js').Column<Row>[]}
 */
function columnsOf(rows, names) {
	return names.map(name => keyed(name, {
		cell: row => row[name] ?? null,
		isText: rows.some(row => typeof row[name] === 'string'),
		...name === 'gpu_time' && { unit: 'ms', decimals: 4 },
	}));
}

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {Child} Nothing, if none of them is anything.
 */
function part(title, ...children) {
	return children.some(Boolean) && el('details', { open: true }, el('summary', {}, title), ...children);
}

/**
 * @param {Row[]} rows
 * @param {string[]} names
 * @returns {Child}
 */
function listing(rows, names) {
	return rows.length > 0 && grid(columnsOf(rows, names), rows);
}

/**
 * @param {Row[]} rows
 * @param {string} field
 * @returns {Child}
 */
function texts(rows, field) {
	const text = rows.flatMap(row => row[field] ?? []).join('\n');

	return text && el('pre', { tabIndex: 0 }, text);
}

/**
 * @param {Row | undefined} row
 * @param {string} caption
 * @returns {Child}
 */
function picture(row, caption) {
	return row && el('figure', {}, el('img', { src: `data:image/png;base64,${row.png}`, alt: caption }),
		el('figcaption', { className: 'hint' }, caption));
}

export class Inspection {
	/** @param {Row[]} rows */
	constructor(rows) {
		this.rows = rows;
		this.frame = this.#of('frame')[0];
		this.draws = this.#of('draw');
		this.title = `Frame ${this.frame.frame} of ${this.frame.process}`;
		this.list = div('draws');
		this.panel = el('div', { id: 'draw' });
		this.order = labelled('Order', el('select', { onchange: () => this.#list() },
			...['draw', 'gpu_time', 'primitives', 'calls'].map(key => el('option', {}, key))));
		this.slider = labelled('Draw', el('input', {
			type: 'range', min: '1', max: `${this.draws.length}`, oninput: () => this.#choose(this.slider.valueAsNumber),
		}));
		this.columns = columnsOf(this.draws, ['draw', 'gpu_time', 'mode', 'primitives', 'program', 'calls', 'textures', 'blend', 'depth']);
		this.columns[0].render = (row, text) => Object.assign(button(text, `Show draw ${text}`, () => this.#choose(row.draw)), { className: 'link' });
	}

	/**
	 * @param {string} type
	 * @param {string} [key] That must have this value.
	 * @param {unknown} [value]
	 * @returns {Row[]}
	 */
	#of(type, key = 'type', value = type) {
		return this.rows.filter(row => row.type === type && row[key] === value);
	}

	/** @returns {Row[]} */
	#sorted() {
		const key = this.order.value;

		return key === 'draw' ? this.draws : this.draws.toSorted((a, b) => (b[key] ?? -1) - (a[key] ?? -1));
	}

	#list() {
		fill(this.list, grid(this.columns, this.#sorted()));
	}

	/**
	 * @param {Row} draw
	 * @returns {Child[]}
	 */
	#program(draw) {
		const [programs, shaders, said] = ['program', 'shader', 'compiler'].map(type => this.#of(type, 'link', draw.link ?? 0));

		return [
			...shaders.map(shader => part(`Program ${draw.program}: ${shader.stage}`, texts([shader], 'source'))),
			part('Logs', texts([...programs, ...shaders], 'log')),
			part('The compiler\'s counts', texts(said, 'message')),
			part('Disassembly', texts(said, 'printed')),
			programs.length > 0 && !said.length && el('p', { className: 'hint' }, 'The driver reveals no instruction counts or disassembly.'),
		];
	}

	/** @param {number} number */
	#choose(number) {
		const draw = this.#of('draw', 'draw', number)[0];
		const [calls, textures, uniforms, attributes, pictures] = ['call', 'texture', 'uniform', 'attribute', 'picture']
			.map(type => this.#of(type, 'draw', number));
		const contents = textures.flatMap(row => this.#of('content', 'texture', row.texture));

		this.slider.valueAsNumber = number;
		fill(this.panel,
			el('h3', {}, `Draw ${number}: ${draw.function}`),
			picture(pictures[0], `After draw ${number}`),
			el('dl', {}, ...STATE.filter(name => name in draw).flatMap(name => [el('dt', {}, name), el('dd', {}, `${draw[name]}`)])),
			part('Calls since the last draw', texts(calls, 'call')),
			part('Textures', listing(textures, ['name', 'unit', 'texture', 'target', 'width', 'height', 'layers', 'format']),
				contents.length > 0 && div('contents', ...contents.map(row => picture(row, `Texture ${row.texture}, at draw ${row.draw}`)))),
			part('Uniforms', listing(uniforms, ['name', 'kind', 'value'])),
			part('Attributes', listing(attributes, ['name', 'kind', 'location', 'buffer', 'size', 'format', 'stride'])),
			...attributes.map(row => part(`The first values of ${row.name}`, texts([row], 'values'))),
			...this.#program(draw));
	}

	/** @returns {HTMLElement} */
	element() {
		const heading = `${this.title}: ${counted(this.draws.length, 'draw')}`;

		if (!this.draws.length)
			return section('inspection', heading);
		this.#list();
		this.#choose(this.draws[0].draw);
		return section('inspection', heading,
			el('p', { className: 'hint' }, `On ${this.frame.renderer}. `, this.draws.some(row => 'gpu_time' in row) ? TILING : UNTIMED),
			div('halves',
				div('', div('controls', el('label', {}, 'Order ', this.order), this.slider,
					div('tools', csvButton('draws', () => ({ columns: this.columns, rows: this.#sorted() })))), this.list),
				this.panel));
	}
}
