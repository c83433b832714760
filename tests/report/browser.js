// SPDX-License-Identifier: GPL-2.0
// Opens reports in the system's Chromium.
const { execSync } = require('child_process');
const { pathToFileURL } = require('url');
const { chromium } = require('playwright-core');

function launch() {
	return chromium.launch({ executablePath: execSync('command -v chromium', { encoding: 'utf8' }).trim() });
}

// page.troubles gets all that it logs, throws or asks for.
async function open(browser, file, options = {}) {
	const page = await browser.newPage({ viewport: { width: 1280, height: 1400 }, ...options });
	const url = pathToFileURL(file).href;

	page.troubles = [];
	page.setDefaultTimeout(60e3);
	page.on('console', message => page.troubles.push(message.text()));
	page.on('pageerror', error => page.troubles.push(error.stack));
	page.on('dialog', dialog => page.troubles.push(dialog.message()));
	page.on('request', request => request.url() === url || page.troubles.push(request.url()));
	page.began = performance.now();
	await page.goto(url);
	await painted(page);
	return page;
}

// Charts are drawn in the frame after the one that finds them in view.
function painted(page) {
	return page.evaluate(async () => {
		for (let i = 0; i < 3; i++)
			await new Promise(requestAnimationFrame);
	});
}

module.exports = { launch, open, painted };
