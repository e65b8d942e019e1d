// @ts-check
// Pictures of some reports in target/screenshots, to look at, and the one in docs.

import { fileURLToPath } from "node:url";
import { broken, clean, hostile, large, twoPlatforms } from "./mods.js";
import { launch, report } from "./support.js";

/** @type {Record<string, { width: number, colorScheme: "light" | "dark" }>} */
const LOOKS = {
  light: { width: 1280, colorScheme: "light" },
  dark: { width: 1280, colorScheme: "dark" },
  phone: { width: 360, colorScheme: "light" },
};

const browser = await launch();

/** @param {string} path From the repository's root. */
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

for (const mod of [clean, broken, twoPlatforms, hostile, large]) {
  const page = await browser.newPage();
  await page.goto(report(mod(), ["-W", "clipped-audio"]));
  for (const [name, { width, colorScheme }] of Object.entries(LOOKS)) {
    await page.setViewportSize({ width, height: 1600 });
    await page.emulateMedia({ colorScheme });
    const path = inRepository(`target/screenshots/${mod.name}-${name}.png`);
    await page.screenshot({ path, fullPage: mod !== large });
  }
  await page.close();
}

// The picture in the docs ends with the first chain, and has one finding closed.
const page = await browser.newPage({ viewport: { width: 1080, height: 2000 } });
await page.goto(report(broken()));
await page.locator("summary").first().click();
const bottom = await page.locator("#chain-0").evaluate((chain) => chain.getBoundingClientRect().bottom);
const clip = { x: 0, y: 0, width: 1080, height: bottom + 12 };
await page.screenshot({ path: inRepository("docs/report.png"), clip });
await browser.close();
