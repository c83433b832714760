// SPDX-License-Identifier: GPL-2.0
/** @file A chart's frame: its axes, cursor, zoom and files. The owner paints what is in it. */
import uPlot from 'uplot';
import { button, div, el, labelled } from './dom.js';
import { themed } from './palette.js';
import { csvButton, save } from './table.js';

/**
 * In CSS pixels, from the top left of the area between the axes.
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {number} width
 * @property {number} height
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 */

/**
 * @typedef {object} Subject
 * @property {string} name For its files.
 * @property {string} title
 * @property {string} unit Of the x axis.
 * @property {string} [link] Charts with the same one share their cursor.
 * @property {uPlot.Axis} [yAxis]
 * @property {(width: number) => {x: number[], y: number[], height: number}} prepare
 * @property {(easel: Easel) => void} paint
 * @property {() => number} [marked] A place on the x axis.
 * @property {(x: number, y: number) => string} read Both are NaN if there is no cursor.
 * @property {(from: number, to: number) => void} show With infinities, all.
 * @property {(x: number, reach: number) => void} pick
 * @property {() => {columns: import('./table.js').Column<any>[], rows: any[]}} data
 * @property {() => string} caption For its picture.
 */

const FONT = '11px system-ui, sans-serif';
const PICK_PIXELS = 4;

/** @returns {uPlot.Axis} */
function axisStyle() {
	const line = { stroke: () => themed('line'), width: 1 };

	return { font: FONT, stroke: () => themed('faint'), grid: line, ticks: { ...line, size: 4 }, gap: 3 };
}

export class Plot {
	/**
	 * @param {Subject} subject
	 * @param {HTMLElement[]} tools
	 */
	constructor(subject, ...tools) {
		this.subject = subject;
		this.readout = el('output', { className: 'readout' });
		this.readout.setAttribute('aria-live', 'off');
		this.area = labelled(subject.title, div('area'));
		this.area.setAttribute('role', 'img');
		this.element = el('figure', { className: 'plot' },
			el('figcaption', {}, el('h3', {}, subject.title), this.readout, div('tools',
				csvButton(subject.name, subject.data),
				button('PNG', `Save ${subject.name} as PNG`, () => this.#savePicture()), ...tools)),
			this.area);
		this.element.dataset.name = subject.name;
		/** @type {uPlot | null} */
		this.chart = null;
		this.marker = div('marker');
		this.width = 0;
		this.isInView = false;
		this.isStale = true;
		this.observers = [
			new IntersectionObserver(entries => {
				this.isInView = entries[entries.length - 1].isIntersecting;
				if (this.isStale)
					this.redraw();
				else
					this.remark();
			}),
			new ResizeObserver(([entry]) => {
				const width = Math.floor(entry.contentRect.width);

				if (width && width !== this.width) {
					this.width = width;
					if (this.chart)
						requestAnimationFrame(() => this.redraw());
				}
			}),
		];
		this.observers.forEach(observer => observer.observe(this.area));
	}

	/** One that is out of view waits until it is in. */
	redraw() {
		this.isStale = true;
		if (this.isInView && this.width)
			this.#draw();
	}

	/** For when only what is marked, or read out, has changed. */
	remark() {
		if (!this.chart || !this.isInView)
			return;

		const [from, to] = this.chart.data[0], share = ((this.subject.marked?.() ?? NaN) - from) / (to - from);

		this.marker.hidden = !(share >= 0 && share <= 1);
		this.marker.style.left = `${100 * share}%`;
		this.#read(this.chart);
	}

	remove() {
		this.observers.forEach(observer => observer.disconnect());
		this.chart?.destroy();
		this.element.remove();
	}

	#draw() {
		const { width } = this, { x, y, height } = this.subject.prepare(width);

		this.isStale = false;
		this.chart ??= this.#create(width, height);
		if (this.chart.width !== width || this.chart.height !== height)
			this.chart.setSize({ width, height });
		this.chart.setData([x, y]);
		this.remark();
	}

	/**
	 * @param {number} width
	 * @param {number} height
	 * @returns {uPlot} Its data are only the corners of what is shown.
	 */
	#create(width, height) {
		const { subject } = this;
		/** @type {uPlot.Options} */
		const options = {
			width,
			height,
			padding: [10, 12, 0, 0],
			legend: { show: false },
			series: [{}, { paths: () => null, points: { show: false } }],
			scales: { x: { time: false }, y: { range: (chart, least, most) => [least, most] } },
			axes: [
				{ ...axisStyle(), size: 24, space: 80, values: (chart, splits) => splits.map(at => `${+at.toFixed(6) || 0} ${subject.unit}`) },
				{ ...axisStyle(), size: 54, space: 24, ...subject.yAxis },
			],
			cursor: {
				y: false,
				points: { show: false },
				drag: { setScale: false, dist: PICK_PIXELS },
				bind: { dblclick: () => () => (subject.show(-Infinity, Infinity), null) },
				sync: { key: subject.link ?? subject.name, filters: { pub: type => type === 'mousemove' } },
			},
			hooks: {
				draw: [chart => this.#paint(chart)],
				setCursor: [chart => this.#read(chart)],
				setSelect: [chart => this.#zoomToSelection(chart)],
			},
		};
		const chart = new uPlot(options, [[], []], this.area);

		chart.over.append(this.marker);
		chart.over.addEventListener('click', event => {
			const x = chart.posToVal(event.offsetX, 'x');

			subject.pick(x, chart.posToVal(event.offsetX + PICK_PIXELS, 'x') - x);
		});
		chart.over.addEventListener('wheel', event => this.#zoomByWheel(chart, event), { passive: false });
		return chart;
	}

	/** @param {uPlot} chart */
	#paint(chart) {
		const { ctx: pen, bbox } = chart, ratio = uPlot.pxRatio;
		const width = bbox.width / ratio, height = bbox.height / ratio;

		pen.save();
		pen.translate(bbox.left, bbox.top);
		pen.scale(ratio, ratio);
		pen.beginPath();
		pen.rect(0, -10, width, height + 11);
		pen.clip();
		pen.setLineDash([]);
		pen.font = FONT;
		pen.textAlign = 'left';
		pen.textBaseline = 'middle';
		this.subject.paint({ pen, width, height, x: value => chart.valToPos(value, 'x'), y: value => chart.valToPos(value, 'y') });
		pen.restore();
	}

	/** @param {uPlot} chart */
	#read(chart) {
		const { left = -1, top = -1 } = chart.cursor;

		this.readout.title = this.readout.textContent = left < 0 ? this.subject.read(NaN, NaN) :
			this.subject.read(chart.posToVal(left, 'x'), chart.posToVal(top, 'y'));
	}

	/** @param {uPlot} chart */
	#zoomToSelection(chart) {
		const { left, width } = chart.select;

		chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
		if (width)
			this.subject.show(chart.posToVal(left, 'x'), chart.posToVal(left + width, 'x'));
	}

	/**
	 * Without Ctrl, the wheel scrolls the page.
	 * @param {uPlot} chart
	 * @param {WheelEvent} event
	 */
	#zoomByWheel(chart, event) {
		const at = chart.posToVal(event.offsetX, 'x'), [from, to] = chart.data[0];
		const factor = event.deltaY > 0 ? 1.25 : 0.8;

		if (!event.ctrlKey)
			return;
		event.preventDefault();
		this.subject.show(at - (at - from) * factor, at + (to - at) * factor);
	}

	async #savePicture() {
		this.#draw();
		await new Promise(resolve => setTimeout(resolve));

		const source = /** @type {uPlot} */ (this.chart).ctx.canvas, ratio = uPlot.pxRatio, heading = 44;
		const canvas = el('canvas', { width: source.width, height: source.height + heading * ratio });
		const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

		pen.fillStyle = themed('card');
		pen.fillRect(0, 0, canvas.width, canvas.height);
		pen.drawImage(source, 0, heading * ratio);
		pen.scale(ratio, ratio);
		pen.fillStyle = themed('ink');
		pen.font = 'bold 14px system-ui, sans-serif';
		pen.fillText(this.subject.title, 8, 20);
		pen.font = FONT;
		pen.fillText(this.subject.caption(), 8, 38);
		canvas.toBlob(blob => blob && save(`${this.subject.name}.png`, blob));
	}
}
