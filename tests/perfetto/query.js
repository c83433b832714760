// SPDX-License-Identifier: GPL-2.0
//
// Usage: node query.js ENGINE_DIR TRACE SQL...
//
// Loads a trace into Perfetto's own trace processor, as its web page would, and
// prints the one value that each query gives, on a line of its own.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');

const APPEND = 1, FINALISE = 2, QUERY = 3;
const PIECE_BYTES = 32 << 20;

function varint(number) {
	const bytes = [];

	for (; number > 127; number >>>= 7)
		bytes.push(number & 127 | 128);
	return Buffer.from([...bytes, number]);
}

function field(number, value) {
	return typeof value === 'number' ?
		Buffer.concat([varint(number << 3), varint(value)]) :
		Buffer.concat([varint(number << 3 | 2), varint(value.length), value]);
}

// Every value of the field `wanted`, in a message that has only varints and bytes.
function values(message, wanted) {
	const found = [];
	let at = 0;

	function next() {
		let number = 0;

		for (let scale = 1; ; scale *= 128) {
			number += (message[at] & 127) * scale;
			if (message[at++] < 128)
				return number;
		}
	}

	while (at < message.length) {
		const tag = next(), number = next();
		const value = tag & 7 ? message.subarray(at, at += number) : number;

		if (tag >> 3 === wanted)
			found.push(value);
	}
	return found;
}

async function startEngine(folder) {
	let replies = [], sequence = 0;
	const port = { postMessage: bytes => replies.push(Buffer.from(bytes)) };

	Object.assign(global, {
		self: global,
		location: { href: '' },
		importScripts() {},
		XMLHttpRequest: class {
			open() {}
			send() {
				this.response = fs.readFileSync(path.join(folder, 'trace_processor.wasm'));
			}
		},
	});
	vm.runInThisContext(fs.readFileSync(path.join(folder, 'engine_bundle.js'), 'utf8'));
	await new Promise(resolve => setTimeout(resolve));
	global.onmessage({ data: port });

	return (request, ...fields) => {
		replies = [];
		port.onmessage({ data: field(1, Buffer.concat([field(1, sequence++), field(2, request), ...fields])) });
		return values(Buffer.concat(replies), 1)[0];
	};
}

function check(result) {
	for (const error of values(result, 2).filter(text => text.length))
		throw new Error(error.toString());
	return result;
}

async function main(folder, trace, ...queries) {
	const ask = await startEngine(folder);

	for await (const piece of fs.createReadStream(trace, { highWaterMark: PIECE_BYTES }))
		check(values(ask(APPEND, field(101, piece)), 201)[0]);
	ask(FINALISE);
	for (const sql of queries) {
		const text = Buffer.from(`select ifnull(cast((${sql}) as text), 'null')`);
		const result = check(values(ask(QUERY, field(103, field(1, text))), 203)[0]);

		console.log(values(values(result, 3)[0], 5)[0].toString().slice(0, -1));
	}
}

main(...process.argv.slice(2)).catch(error => {
	console.error(error.message);
	process.exitCode = 2;
});
