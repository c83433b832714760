// SPDX-License-Identifier: GPL-2.0
/** @file Puts the page together. Every figure is the tool's: the page only chooses and draws. */
import { Capture } from './capture.js';
import { charts } from './charts.js';
import { button, div, el, labelled } from './dom.js';
import { caveats, facts } from './facts.js';
import { framePanel } from './frame.js';
import { Inspection } from './inspection.js';
import { filter, slowest } from './lists.js';
import { Series } from './series.js';
import { State } from './state.js';
import { hasPiece, pieceLines } from './store.js';
import { differences, verdict } from './verdict.js';

/** @typedef {import('./dom.js').Child} Child */

/**
 * It follows the system's until it is pressed.
 * @param {State | null} state
 * @returns {HTMLElement}
 */
function themeSwitch(state) {
	const system = matchMedia('(prefers-color-scheme: dark)'), { classList } = document.documentElement;
	/** @type {(isDark: boolean) => void} */
	const set = isDark => {
		classList.toggle('dark', isDark);
		state?.tell('theme');
	};

	set(system.matches);
	system.addEventListener('change', () => set(system.matches));
	return button('Light / dark', 'Switch between light and dark', () => set(!classList.contains('dark')));
}

/**
 * @param {State} state
 * @returns {Child}
 */
function seriesChooser(state) {
	const chooser = labelled('Frames of', el('select', { onchange: () => state.choose(state.all[chooser.selectedIndex]) },
		...state.all.map(({ capture, name }) => el('option', {}, `${capture.side && `${capture.side}: `}${name}`))));

	state.on(['series'], () => {
		chooser.selectedIndex = state.all.indexOf(state.series);
	});
	return state.all.length > 1 && el('label', {}, 'Frames of ', chooser);
}

function start() {
	const sides = hasPiece('1/left-out') ? ['before', 'after'] : hasPiece('0/left-out') ? [''] : [];
	const inspection = hasPiece('2/inspection') ? new Inspection(pieceLines('2/inspection')) : null;
	const captures = sides.map((side, run) => new Capture(run, side));
	const all = captures.flatMap(capture => Series.allOf(capture).slice(0, capture.side ? 1 : undefined));
	const state = all.length ? new State(all) : null, after = captures.at(1);
	const warnings = [...captures.flatMap(caveats), ...after?.table('warnings').map(row => `Take care: ${row.text}.`) ?? []];
	const names = captures.map(capture => capture.about.name).join(' → ') || inspection?.title;

	document.title = `${names} – gpuprof`;
	document.body.prepend(
		el('header', {}, el('h1', {}, 'gpuprof ', el('span', {}, names)), state && seriesChooser(state), themeSwitch(state)),
		el('main', {},
			state && verdict(state),
			warnings.length > 0 && el('ul', { id: 'caveats' }, ...warnings.map(text => el('li', {}, text))),
			after && differences(after),
			state && el('div', { id: 'work' }, charts(state), framePanel(state)),
			inspection?.element(),
			captures.length > 0 && div('cards', state && slowest(state), state && filter(state), ...facts(captures, state)),
			el('p', { className: 'hint' }, 'A ~ marks an estimate, and a dash what is missing.')));
	state?.choose(state.series);
}

if (hasPiece('end'))
	start();
else
	document.body.prepend(el('p', {}, 'This report is cut short. Copy it again, or make it anew with gpuprofctl report.'));
