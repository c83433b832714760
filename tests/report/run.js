// SPDX-License-Identifier: GPL-2.0
// The report, in Chromium. Expected values are what synth planted, and what 'frames' prints.
// ONLY=REGEX runs the tests that match.
const assert = require('assert/strict');
const { execSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const { launch, open, painted } = require('./browser.js');

const build = path.resolve(process.env.BUILD ?? 'build'), cwd = path.join(build, 'report');
const HOSTILE = '=1+1,"</script><img src=x onerror=alert(1)>';
const MAIN = '[data-name=frame_time]';
const CAPTURES = {
	run: '-l 97 -i 700 1200',
	slower: '-s 2 -g 8 -l 41 1000',
	blind: '-b -l 50 200',
	lossy: '-x 300 600',
	hostile: '-n "$HOSTILE" -l 50 120',
	long: '-l 30011 60000',
	layered: '-c -n "$HOSTILE" -l 50 120',
	empty: '0',
};
let browser, pages;

function sh(command) {
	return execSync(command, { cwd, encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe', env: { ...process.env, HOSTILE, PATH: `${build}/unit:${process.env.PATH}` } });
}

const lines = text => text.split('\n').filter(Boolean);
const json = command => lines(sh(`gpuprofctl ${command} --format json`)).map(line => JSON.parse(line));
const planted = name => lines(fs.readFileSync(path.join(cwd, `${name}.planted`), 'utf8')).map(line => JSON.parse(line));
const chosen = async page => Number((await page.textContent('#frame h2')).match(/\d+/)[0]);

async function report(names, options) {
	const file = path.join(cwd, `${names.replace(' ', '-')}.html`);

	if (!fs.existsSync(file))
		sh(`gpuprofctl report ${names} -o ${file}`);
	pages.push(await open(browser, file, options));
	return pages.at(-1);
}

async function saved(page, label) {
	const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel(label, { exact: true }).click()]);

	return fs.readFileSync(await download.path());
}

const csv = async (page, name) => lines(String(await saved(page, `Save ${name} as CSV`)));
const firstFields = rows => rows.slice(1).map(row => Number(row.split(',')[0]));

// The place on the main chart of a frame, from the chart's own range and the capture's times.
async function placeOf(page, frames, number) {
	const box = await page.locator(`${MAIN} .u-over`).boundingBox(), length = frames.at(-1).ts - frames[0].ts;
	const share = (frames.find(frame => frame.frame === number).ts - frames[0].ts + length / 100) / (1.02 * length);

	return { x: box.x + share * box.width, y: box.y + box.height / 2 };
}

// For each column of a chart's pixels, how far up it has the curve's colour: from 0 to 1, or null.
function heights(page, name) {
	return page.evaluate(figure => {
		const canvas = figure.querySelector('canvas'), { offsetLeft, offsetTop, offsetWidth, offsetHeight } = figure.querySelector('.u-over');
		const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');

		copy.drawImage(canvas, 0, 0);

		const { data } = copy.getImageData(offsetLeft, offsetTop, offsetWidth, offsetHeight);

		return Array.from({ length: offsetWidth }, (unused, x) => {
			for (let y = 0; y < offsetHeight; y++) {
				const [red, , blue, alpha] = data.subarray(4 * (y * offsetWidth + x));

				if (blue - red > 100 && alpha > 100)
					return 1 - y / offsetHeight;
			}
			return null;
		});
	}, name);
}

async function curveOf(page, name) {
	const figure = page.locator(`[data-name=${name}]`);

	await figure.scrollIntoViewIfNeeded();
	await painted(page);
	return heights(page, await figure.elementHandle());
}

async function setCondition(page, row, name, sign, value) {
	await page.getByLabel('Figure', { exact: true }).nth(row).selectOption(name);
	await page.getByLabel('Comparison').nth(row).selectOption(sign);
	if (name === 'cause')
		await page.getByLabel('Cause', { exact: true }).nth(row).selectOption(value);
	else
		await page.getByLabel('Value', { exact: true }).nth(row).fill(value);
	await page.locator('#filter code', { hasText: `${name} ${sign} ${value}` }).waitFor();
}

const tests = {
	async opens_on_the_verdict_and_what_to_fix_first() {
		const page = await report('run'), late = planted('run');
		const summary = Object.fromEntries(json('summary run').map(row => [row.name, row.value]));
		const count = cause => late.filter(frame => frame.cause === cause).length;

		assert.equal(await page.textContent('#verdict h2'), `${late.length} of 1,200 frames were late`);
		assert.deepEqual(await page.locator('.tile b').allTextContents(), [summary.fps.toFixed(1),
			...['median', 'p90', 'p99', 'max'].map(name => summary[`${name}(frame_time)`].toFixed(2)), '1.00']);
		assert.ok(summary['max(frame_time)'] < 100, 'the still screen is no long frame');
		assert.deepEqual(await page.locator('.causes > div').allTextContents(),
			['gpu', 'app', 'blocked', 'other-process'].map(cause => cause + count(cause)));
		// They were planted to miss three refreshes, two and one.
		assert.deepEqual((await page.locator('.fixes .hint').allTextContents()).map(text => text.split(' over')[0]),
			[['gpu', 3], ['app', 2], ['blocked', 1]].map(([cause, missed]) => `${count(cause)} frames, ${(count(cause) * missed * 50 / 3).toFixed(1)} ms`));
		await page.locator('.fixes button').nth(1).click();
		assert.equal(await page.textContent('#frame .cause'), 'app');
	},

	async selects_by_click_slider_keys_and_lists() {
		const page = await report('run'), frames = json('frames run'), place = await placeOf(page, frames, 388);

		await page.mouse.click(place.x + 2, place.y);
		assert.equal(await page.textContent('#frame h2'), 'Frame 388: late');
		assert.match(await page.textContent('#frame dl'), /other-process \(navigation\)/);
		for (const [key, frame] of [['ArrowRight', 389], ['Shift+ArrowRight', 485], ['ArrowLeft', 484], ['Shift+ArrowLeft', 388]]) {
			await page.keyboard.press(key);
			assert.equal(await chosen(page), frame);
		}
		await page.getByLabel('Frame', { exact: true }).fill('999');
		assert.equal(await page.textContent('#frame h2'), 'Frame 1000: on time');
		await page.keyboard.press('ArrowRight');
		assert.equal(await chosen(page), 1001);

		const slowest = json('frames run --slowest 10').map(frame => frame.frame);

		assert.deepEqual(firstFields(await csv(page, 'slowest')), slowest);
		await page.locator('#slowest .link').nth(6).press('Enter');
		assert.equal(await chosen(page), slowest[6]);
		await page.locator('#marks .link').click();
		assert.ok([599, 600].includes(await chosen(page)));
	},

	async has_the_numbers_of_frames() {
		const page = await report('run');

		assert.deepEqual(await csv(page, 'frame_time'), lines(sh('gpuprofctl frames run --format csv --columns frame,ts,frame_time,budget,late,cause,notes')));
		assert.deepEqual(await csv(page, 'bandwidth'), lines(sh('gpuprofctl frames run --format csv --columns frame,ts,bandwidth,notes')));

		await page.getByLabel('Frame', { exact: true }).fill('387');

		const tree = json('frames run --frame 388').filter(row => row.median !== null || row.value !== null), [finding] = json('explain run --frame 388');
		const number = text => text ? Number(text) : null;

		assert.ok(tree.length > 100);
		assert.deepEqual((await csv(page, 'frame')).slice(1).map(row => row.split(',')).map(([group, name, value, median]) => [group, name, number(value), number(median)]),
			tree.map(row => [row.group, row.name, row.value, row.median]));
		assert.deepEqual((await page.locator('#frame dd').allTextContents()).slice(1, 3), [finding.evidence, finding.advice]);
		// Its counters share a sample with the other process's work.
		assert.equal(await page.locator('.tree tr:has(span:text-is("bandwidth")) td').nth(1).textContent(),
			`~${tree.find(row => row.name === 'bandwidth').value.toFixed(2)}`);
	},

	async shows_a_frame_s_threads_jobs_flip_and_clock() {
		const page = await report('run');

		await page.getByLabel('Frame', { exact: true }).fill('387');

		const [{ ts, frame_time: ms }] = json('frames run --frame 388 --columns ts,frame_time');
		const events = (await csv(page, 'timeline')).slice(1).map(row => row.replaceAll('"', '').split(','));
		const total = what => events.filter(([, begin, end, , label]) => label.startsWith(what) && begin > ts - ms * 1e6 && end <= ts)
			.reduce((sum, [, begin, end]) => sum + (end - begin) / 1e6, 0);

		assert.deepEqual([...new Set(events.map(([lane]) => lane))].sort(), ['GPU clock', 'GPU queue 0', 'GPU queue 1', 'flip', 'frames', 'thread 300']);
		for (const [what, planned] of [['navigation', 18], ['dashboard', 6], ['running', 3.2], ['asleep: driver', 24]])
			assert.ok(Math.abs(total(what) / planned - 1) < 0.051, `${what}: ${total(what)} ms`);
		assert.ok(events.some(event => event[4] === '600 MHz'));
	},

	async zooms_and_moves_the_cursor_of_32_charts_together() {
		const page = await report('run'), frames = json('frames run');
		const from = await placeOf(page, frames, 100), to = await placeOf(page, frames, 300), was = await chosen(page);

		await page.click('text=Add all metrics');
		assert.ok(await page.locator('#charts figure').count() > 32);
		await page.mouse.move(from.x, from.y);
		await page.mouse.down();
		await page.mouse.move(to.x, to.y, { steps: 4 });
		await page.mouse.up();
		await page.mouse.move(to.x + 50, to.y);
		await painted(page);
		assert.equal(await chosen(page), was);

		const [first, second] = (await page.locator('#charts .readout').allTextContents()).map(text => Number(text.match(/\d+/)));

		assert.ok(first === second && first !== was);

		const shown = firstFields(await csv(page, 'tex_util'));

		assert.ok(Math.abs(shown[0] - 100) < 4 && Math.abs(shown.at(-1) - 300) < 4, String(shown));
		await page.keyboard.press('+');
		assert.ok(Math.abs(firstFields(await csv(page, 'cpu_time')).length - 100) < 6);
		await page.locator(`${MAIN} .u-over`).dblclick();
		assert.equal(firstFields(await csv(page, 'cpu_time')).length, 1200);
		await page.getByLabel('Remove the chart of cpu_time').click();
		assert.equal(await page.locator('[data-name=cpu_time]').count(), 0);
	},

	async filters_as_where_does() {
		const page = await report('run');
		const matches = async () => assert.deepEqual(firstFields(await csv(page, 'filtered')),
			json(`frames run ${await page.textContent('#filter code')}`).map(frame => frame.frame));

		await setCondition(page, 0, 'bandwidth', '<', '850');
		await matches();
		await page.click('text=Add condition');
		await setCondition(page, 1, 'cause', '==', 'app');
		await matches();
		assert.deepEqual(firstFields(await csv(page, 'filtered')), planted('run').filter(frame => frame.cause === 'app').map(frame => frame.frame));
		await page.getByLabel('Remove this condition').last().click();
		await setCondition(page, 0, 'frame_time', '!=', '0');
		assert.match(await page.textContent('#filter b'), /^1,199 of/, 'the first has no time');
	},

	async saves_each_chart_as_a_picture_and_each_table() {
		const page = await report('run');

		for (const name of ['frame_time', 'memory', 'timeline']) {
			const png = await saved(page, `Save ${name} as PNG`);

			assert.equal(png.toString('latin1', 1, 4), 'PNG');
			assert.equal(png.readUInt32BE(16), await page.locator(`[data-name=${name}] canvas`).evaluate(canvas => canvas.width));
			assert.ok(png.length > 5000);
		}
		assert.deepEqual((await csv(page, 'memory-use')).slice(1),
			['0,,all,all,40.000,41.000,41.000', '0,300,dashboard,all,32.000,33.000,33.000', '0,400,navigation,all,8.000,8.000,8.000']);
		assert.ok((await csv(page, 'system')).includes('board,board,made-up'));
		assert.ok((await csv(page, 'summary')).includes('frames,1200,,false'));
		assert.equal(await page.locator('.card:has(table):not(:has(button:text-is("CSV")))').count(), 0);
	},

	async draws_a_loss_as_a_gap() {
		const page = await report('lossy'), curve = await curveOf(page, 'gpu_time');
		const at = frame => curve[Math.round(curve.length * (frame / 600 + 0.01) / 1.02)];

		assert.deepEqual([200, 295, 305, 315, 325, 340].map(frame => at(frame) !== null), [true, true, false, false, false, true]);
		assert.match(await page.textContent('#caveats'), /records went missing/);
		assert.match(await page.textContent('.legend'), /records lost/);
	},

	async keeps_one_spike_of_60000_at_any_zoom_with_its_detail() {
		const page = await report('long');

		assert.equal(await chosen(page), 30011);
		for (let zoom = 0; zoom < 12; zoom += 3) {
			const curve = await curveOf(page, 'gpu_time'), tall = curve.filter(height => height > 0.8).length;

			assert.ok(tall >= 1 && tall < curve.length / 20, `${tall} pixels are tall`);
			for (const key of '+++')
				await page.keyboard.press(key);
		}
		assert.match(await page.textContent('#caveats'), /timeline and counters can be seen only around the late/);

		const cycles = async () => (await csv(page, 'frame')).find(row => row.startsWith('counters,GPU_ACTIVE,')).split(',')[2];

		for (const frame of [30008, 30011, 30014]) {
			await page.getByLabel('Frame', { exact: true }).fill(String(frame - 1));
			assert.ok((await csv(page, 'timeline')).filter(row => row.includes('queue')).length >= 4);
			assert.ok(Math.abs(await cycles() / (frame === 30011 ? 51 : 6) / 600e3 - 1) < 0.05);
		}
		await page.getByLabel('Frame', { exact: true }).fill('50500');
		assert.ok(await page.isVisible('text=timeline is left out'));
		assert.equal(await cycles(), '');
	},

	async compares_two_captures() {
		const page = await report('run slower');
		const rows = (await csv(page, 'differences')).slice(1).map(row => row.split(','));

		assert.deepEqual(await page.locator('#verdict h2').allTextContents(), ['12 of 1,200 frames were late', '24 of 1,000 frames were late']);
		assert.deepEqual(rows.map(row => [row[0], Number(row[1]), Number(row[2]), row[6]]),
			json('diff run slower').map(row => [row.name, row.before, row.after, row.verdict]));
		assert.equal(rows.find(row => row[0] === 'mean(gpu_time)')[6], 'worse');
		assert.deepEqual(['before', 'after'].map(await csv(page, 'gpu_time').then(all => side => all.filter(row => row.startsWith(side)).length)), [1200, 1000]);
		assert.match(await page.textContent('#frame h2'), /after: late/);
		await page.getByLabel('Frames of').selectOption({ index: 0 });
		assert.match(await page.textContent('#frame h2'), /before: late/);
		assert.match(await (await report('run lossy')).textContent('#caveats'), /Take care: lossy is lossy/);
	},

	async says_what_a_capture_lacks() {
		const blind = await report('blind');

		assert.match(await blind.textContent('#caveats'), /No counters: none-were-made-up/);
		assert.equal(await blind.locator('[data-name=bandwidth]').count(), 0);
		assert.match(await (await report('empty')).textContent('#caveats'), /has no frames/);

		await report('run');
		sh('head -c 400000 run.html >cut.html');
		assert.match(await (await report('cut')).textContent('body > p'), /cut short/);
	},

	async keeps_names_and_marks_as_text() {
		const page = await report('hostile');

		assert.equal(await page.locator('img').count(), 0);
		assert.equal(await page.locator('#marks td').last().textContent(), HOSTILE);
		assert.ok((await page.textContent('#verdict')).includes(HOSTILE));
		assert.ok((await csv(page, 'marks'))[1].endsWith(`,"'${HOSTILE.replaceAll('"', '""')}"`));
	},

	async is_light_or_dark_and_needs_no_mouse_or_colour() {
		const page = await report('run', { colorScheme: 'dark' });
		const shade = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));

		assert.ok(await shade() < 50);
		await page.keyboard.press('Tab');
		await page.keyboard.press('Enter');
		assert.ok(await shade() > 200);
		assert.equal(await page.locator('main :is(button, select, input):visible').evaluateAll(all =>
			all.filter(control => control.tabIndex < 0 || !control.ariaLabel).length), 0);

		const outlines = await page.locator('.legend canvas').evaluateAll(all => all.map(canvas =>
			canvas.getContext('2d').getImageData(0, 0, 28, 28).data.filter((byte, i) => i % 4 === 3).join()));

		assert.equal(new Set(outlines).size, 4);
	},

	async shows_a_frame_s_calls_and_ranges() {
		const page = await report('layered'), number = await chosen(page);
		const ranges = (await csv(page, 'timeline')).filter(line => /^"?ranges/.test(line));

		assert.match(await page.textContent('#frame .tree'), new RegExp(`draw_calls${number}`));
		assert.match(ranges.join('\n'), /^ranges,.*onerror.*\n"ranges 2",.*,text$/m);
	},

	// gl-load.c says what its frames have.
	async shows_an_inspection_alone_or_beside_a_run() {
		sh(`gpuprofctl inspect --frame 2 -o a.json -- ${build}/gl-load frames 1 indirect; gpuprofctl inspect --input a.json -o alone.html
			gpuprofctl report blind --inspection a.json -o beside.html`);
		for (const name of ['alone', 'beside']) {
			const page = await report(name), widths = () => page.locator('#draw img').evaluateAll(all => all.map(each => each.naturalWidth));

			assert.equal(await page.locator('#verdict').count(), Number(name === 'beside'));
			assert.match(await page.textContent('#inspection'), /Frame 2 of gl-load: 4 draws.*On a GPU that tiles/);
			assert.deepEqual(await widths(), [64, 8]);
			await page.getByLabel('Order').selectOption('primitives');
			assert.deepEqual(firstFields(await csv(page, 'draws')), [2, 3, 1, 4]);
			await page.getByLabel('Show draw 2').click();
			await page.getByLabel('Draw', { exact: true }).press('ArrowRight');
			assert.match(await page.textContent('#draw'), /Draw 3.*GL_LINE_LOOP, 4, 3.*1 0 0 1.*6: -0.25 0.5.*<\/script><b>/s);
		}
	},

	async refuses_what_it_cannot_do_and_loses_nothing() {
		const before = sh('cksum run; echo mine >mine.html');

		for (const [command, words] of [
			['run', /name the page with -o/],
			['run -o mine.html', /exists/],
			['run -f -o run', /the capture itself/],
			['run.planted -f -o mine.html', /not a gpuprof capture/],
			['run empty -f -o mine.html', /empty has no frames/],
			['run run run -o new.html', /does not take/],
		])
			assert.throws(() => sh(`gpuprofctl report ${command}`), error => error.status === 2 && words.test(error.stderr));
		assert.equal(sh('cksum run; cat mine.html*'), `${before}mine\n`);
		assert.equal(sh('cat run | gpuprofctl report - -o - | tail -n 1; gpuprofctl report blind -o new.html; stat -c %a new.html'), '<p id=end></template>\n600\n');
	},
};

async function main() {
	fs.rmSync(cwd, { recursive: true, force: true });
	fs.mkdirSync(cwd);
	for (const [name, options] of Object.entries(CAPTURES))
		sh(`synth ${options} >${name} 2>${name}.planted`);

	browser = await launch();
	for (const [name, test] of Object.entries(tests).filter(([each]) => each.match(process.env.ONLY ?? ''))) {
		pages = [];
		try {
			await test();
			assert.deepEqual(pages.flatMap(page => page.troubles), []);
			console.log(`ok   report: ${name}`);
		} catch (error) {
			console.log(`FAIL report: ${name}\n${[error.stack.slice(0, 2000), ...pages.flatMap(page => page.troubles)].join('\n').replace(/^/gm, '    ')}`);
		}
		await Promise.all(pages.map(page => page.close()));
	}
	await browser.close();
}

main();
