// SPDX-License-Identifier: GPL-2.0
/** @file Makes elements. What comes from a capture goes in only as text nodes. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties = {}, ...children) {
	const element = Object.assign(document.createElement(tag), properties);

	fill(element, ...children);
	return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children In place of those that it has.
 */
export function fill(element, ...children) {
	element.replaceChildren(...children.flatMap(child => child ? [child] : []));
}

/**
 * @param {string} className
 * @param {Child[]} children
 * @returns {HTMLDivElement}
 */
export function div(className, ...children) {
	return el('div', { className }, ...children);
}

/**
 * @param {string} text
 * @param {string} label What it does, in full.
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
export function button(text, label, onclick) {
	const element = el('button', { type: 'button', title: label, onclick }, text);

	element.setAttribute('aria-label', label);
	return element;
}

/**
 * @template {HTMLElement} E
 * @param {string} label For a screen reader.
 * @param {E} element
 * @returns {E}
 */
export function labelled(label, element) {
	element.setAttribute('aria-label', label);
	return element;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function section(id, title, ...children) {
	return el('section', { id, className: 'card' }, el('h2', {}, title), ...children);
}
