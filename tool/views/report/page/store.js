// SPDX-License-Identifier: GPL-2.0
/** @file Unpacks the pieces that store.c has put into the page. */
import { decompress } from 'fzstd';

/** @typedef {Record<string, any>} Row One line of a table, as the tool's JSON has it. */

const template = /** @type {HTMLTemplateElement} */ (document.getElementById('pieces'));
const pieces = new Map(Array.from(template.content.children, element => [element.id, element]));
const decoder = new TextDecoder();

/**
 * @param {string} id
 * @returns {boolean}
 */
export function hasPiece(id) {
	return pieces.has(id);
}

/**
 * @param {string} id
 * @returns {string} Empty if there is no such piece.
 */
function pieceText(id) {
	const binary = atob(pieces.get(id)?.textContent ?? '');
	const bytes = new Uint8Array(binary.length);

	for (let i = 0; i < bytes.length; i++)
		bytes[i] = binary.charCodeAt(i);
	return binary ? decoder.decode(decompress(bytes)) : '';
}

/**
 * @param {string} id
 * @returns {any[] | undefined} The array that it is, if there is such a piece.
 */
export function pieceArray(id) {
	return hasPiece(id) ? JSON.parse(pieceText(id)) : undefined;
}

/**
 * @param {string} id
 * @returns {any[]} The value on each of its lines.
 */
export function pieceLines(id) {
	return JSON.parse(`[${pieceText(id).trimEnd().replaceAll('\n', ',')}]`);
}
