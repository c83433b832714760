// SPDX-License-Identifier: GPL-2.0
// Times the report of an hour, and prints rows for results.csv. The method is in docs/performance.md.
const assert = require('assert/strict');
const { execSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const { launch, open, painted } = require('./browser.js');

const build = path.resolve(process.env.BUILD ?? 'build'), cwd = path.join(build, 'bench');
const median = values => values.sort((a, b) => a - b)[values.length >> 1];

function sh(command) {
	const began = performance.now();

	execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
	return performance.now() - began;
}

function row(name, unit, value, target) {
	console.log(`report of an hour: ${name},${unit},${value.toFixed(unit === 's' ? 2 : 0)},,,${target},${value <= target ? 'yes' : 'no'}`);
}

// From a key until the frame that shows its effect has been painted.
function timeKeys(page, keys) {
	return page.evaluate(async list => {
		const times = [];

		for (const init of list) {
			await new Promise(resolve => setTimeout(resolve, 50));

			const began = performance.now();

			document.dispatchEvent(new KeyboardEvent('keydown', init));
			await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
			times.push(performance.now() - began);
		}
		return times;
	}, keys);
}

async function main() {
	fs.mkdirSync(cwd, { recursive: true });
	sh('../synth -s 8 -j 20 -l 1009 216000 2>/dev/null | ../gpuprofctl dump - -f -o hour.gpc');
	row('written', 's', median([1, 2, 3].map(() => sh('../gpuprofctl report hour.gpc -f -o hour.html'))) / 1e3, 10);

	const browser = await launch(), opens = [];
	let page;

	for (let i = 0; i < 3; i++) {
		await page?.close();
		page = await open(browser, path.join(cwd, 'hour.html'), { viewport: { width: 1920, height: 1080 } });
		opens.push(performance.now() - page.began);
		assert.match(await page.textContent('#verdict h2'), /^214 of 216,000 frames/);
		assert.ok(await page.locator('[data-name=frame_time] canvas').count());
	}
	row('opened', 's', median(opens) / 1e3, 2);

	await page.click('text=Add all metrics');
	await page.evaluate(() => document.getElementById('work').scrollIntoView());
	await painted(page);
	assert.ok(await page.locator('#charts figure').count() > 32);
	for (const [name, keys] of [
		['redrawn for a zoom', [{ key: '+' }, { key: '0' }]],
		['redrawn for the next frame', [{ key: 'ArrowRight' }]],
		['redrawn for the next late frame', [{ key: 'ArrowRight', shiftKey: true }]],
	])
		row(name, 'ms', median(await timeKeys(page, Array(20).fill(keys).flat())), 50);
	assert.deepEqual(page.troubles, []);
	await browser.close();
}

main();
