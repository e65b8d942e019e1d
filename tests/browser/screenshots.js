// @ts-check
// Pictures of some reports and of the web page in target/screenshots, to look at, and those in docs.

import { broken, clean, dub, hostile, large, shared, twoPlatforms } from "./mods.js";
import { gameWithLines, inRepository, launch, report, save } from "./support.js";
import { PAGE, drop, gameRemembered } from "./user.js";

/** @type {Record<string, { width: number, colorScheme: "light" | "dark" }>} */
const LOOKS = {
  light: { width: 1280, colorScheme: "light" },
  dark: { width: 1280, colorScheme: "dark" },
  phone: { width: 360, colorScheme: "light" },
};

const browser = await launch();
const page = await browser.newPage();

/** @param {string} subject */
async function takePictures(subject, fullPage = true) {
  for (const [name, { width, colorScheme }] of Object.entries(LOOKS)) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: inRepository(`target/screenshots/${subject}-${name}.png`), fullPage });
  }
}

/**
 * @param {string} name
 * @param {string} last The picture ends below this element.
 */
async function takeForDocs(name, last) {
  await page.setViewportSize({ width: 1080, height: 2000 });
  await page.evaluate(() => scrollTo(0, 0));
  const bottom = await page.locator(last).first().evaluate((element) => element.getBoundingClientRect().bottom);
  await page.screenshot({ path: inRepository(`docs/${name}.png`), clip: { x: 0, y: 0, width: 1080, height: bottom + 12 } });
}

for (const mod of [clean, broken, twoPlatforms, shared, hostile, large]) {
  await page.goto(report(mod(), ["-W", "clipped-audio"]));
  await takePictures(mod.name, mod !== large);
}
await page.goto(report(broken()));
await page.locator("summary").first().click();
await takeForDocs("report", ".chain");

/** @param {string} name */
const press = (name) => page.getByRole("button", { name }).or(page.getByRole("tab", { name })).first().click();
await page.goto(PAGE);
await takePictures("page-empty");
await press("Try a sample");
await page.locator(".report").waitFor();
await takePictures("page-check");
await press("Mend");
await page.locator("#guesses").waitFor();
await takePictures("page-mend");
await press("Find and hear");
await press("OSBDengine.amb");
await page.locator("audio").waitFor();
await takePictures("page-music");

await page.goto(PAGE);
await drop(page, "#game", gameWithLines("GameDataFolder"));
await gameRemembered(page);
await drop(page, "#mod", save(dub(), "My dub"));
await page.locator(".subject").getByText("My dub").waitFor();
await takePictures("page-dub");
await press("Build a package");
await page.getByLabel("as loud as").check();
await press("Build the package");
await page.locator("#build-report h1").waitFor();
await takePictures("page-build");
await takeForDocs("page", ".result");
await press("Find and hear");
await press("SNDDguard_hello.aif");
await page.locator("audio").last().waitFor();
await takePictures("page-replacement");
await drop(page, "#mod", save({ "beach.jpg": "" }, "Photos"));
await page.getByRole("alert").waitFor();
await takePictures("page-problem");
await browser.close();
