import {
  DitherMethod,
  ImageMagick,
  initializeImageMagick,
  MagickFormat,
  QuantizeSettings,
} from '@imagemagick/magick-wasm';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test as base, expect } from '../e2e/app.js';

const SIZE = [1280, 720];

// An asset's history names who took it.
process.env.DAEDAL_USER = 'artist';

/** `open(layout)` shows the sample. How the test leaves the window becomes the picture with the test's title. */
export const test = base.extend({
  open: async ({ launch, write, sample }, use, testInfo) => {
    let app;
    await use(async (active, view) => {
      write('user-data/preferences.json', JSON.stringify({ version: 1, view: { ...view, layouts: { active } } }));
      app = await launch();
      await resize(app);
      await app.answer([sample]);
      await app.menu('open');
      await app.opened();
      await app.menu('reset-layout');
      return app;
    });
    if (testInfo.status === 'passed') await keepPicture(app, testInfo.title, sample);
  },
});

export const resize = ({ electron }) =>
  electron.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size), SIZE);

/** `path` is the open file's, which the picture leaves out. */
export async function keepPicture(app, name, path) {
  writeFileSync(`docs/images/${name}.png`, await shrunk(await stillOf(app, path)));
}

/** Textures and swatches arrive last, so this waits for the window to hold still. */
async function stillOf({ page }, path) {
  await page.getByText(path).evaluate((shown) => (shown.style.visibility = 'hidden'));
  await page.mouse.move(600, 10);
  let picture;
  async function isStill() {
    const previous = picture;
    picture = await page.screenshot();
    return previous?.equals(picture);
  }
  await expect.poll(isStill, { intervals: [1500] }).toBe(true);
  return picture;
}

/** With a palette, a picture takes a third of the room. */
async function shrunk(png) {
  await initializeImageMagick(
    readFileSync(createRequire(import.meta.url).resolve('@imagemagick/magick-wasm/magick.wasm')),
  );
  return ImageMagick.read(png, (image) => {
    image.quantize(Object.assign(new QuantizeSettings(), { colors: 256, ditherMethod: DitherMethod.No }));
    image.strip();
    return image.write(MagickFormat.Png8, (bytes) => Buffer.from(bytes));
  });
}
