import { expect } from '../e2e/app.js';

/** Textures and swatches arrive last, so this waits for the picture to hold still. */
export async function keepStill(page, path) {
  let picture;
  const isStill = async () => {
    const previous = picture;
    picture = await page.screenshot({ path });
    return previous?.equals(picture);
  };
  await expect.poll(isStill, { intervals: [2000] }).toBe(true);
}
