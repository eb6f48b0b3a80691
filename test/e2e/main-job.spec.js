import { readFileSync } from 'node:fs';
import { expect, test } from './app.js';
import { row } from './small-scene.js';

// Latin-1 maps each byte to one character, so comparing these strings compares bytes.
const bytesOf = (path) => readFileSync(path, 'latin1');

test('an artist repaints the table top, takes it from SketchUp, and saves only that', async ({ launch, sample }) => {
  const original = bytesOf(sample);
  const app = await launch(sample);
  await app.opened();
  const canvas = app.panel('viewport').locator('canvas').first();
  const { x, y, width, height } = await canvas.boundingBox();
  // The first view has the table in its middle.
  const top = { x: width * 0.5, y: height * 0.53 };

  async function expectTop(colour) {
    const seen = async () => {
      const [red, , blue] = (await app.pixels()).at(x + top.x, y + top.y);
      return red > blue + 40 ? 'oak' : blue > red + 40 ? 'blue' : 'neither';
    };
    await expect.poll(seen).toBe(colour);
  }
  async function dragSwatch() {
    await app.panel('materials').getByRole('option', { name: 'Blue_paint' }).hover();
    await app.page.mouse.down();
    await app.page.mouse.move(x + top.x, y + top.y, { steps: 4 });
    await app.page.mouse.move(x + top.x, y + top.y);
    await app.page.mouse.up();
  }
  async function save() {
    await expect(app.tabs).toHaveAccessibleName('scene.dae, unsaved');
    await app.page.keyboard.press('ControlOrMeta+s');
    await expect(app.tabs).toHaveAccessibleName('scene.dae');
    return bytesOf(sample);
  }

  await test.step('a click selects the table top', async () => {
    await expectTop('oak');
    await canvas.click({ position: top });
    await expect(row(app, 'Table_top')).toHaveAttribute('aria-selected', 'true');
  });

  await test.step('the prompt names the asset and its owner, and Cancel changes nothing', async () => {
    await app.answer('Cancel');
    await dragSwatch();
    await expect
      .poll(() => app.dialogs())
      .toMatchObject([
        {
          message: expect.stringMatching(/SketchUp owns .*Table_top/),
          detail: expect.stringContaining('will be ignored'),
          buttons: ['Take This Asset', 'Take the Whole File', 'Cancel'],
        },
      ]);
    await expectTop('oak');
    await expect(app.tabs).toHaveAccessibleName('scene.dae');
    expect(await app.menuItem('undo')).toMatchObject({ enabled: false });
  });

  await test.step('taking the asset repaints it', async () => {
    await app.answer('Take This Asset');
    await dragSwatch();
    await expect(row(app, 'Table_top')).toContainText('Daedal');
    await expectTop('blue');
    expect(bytesOf(sample)).toBe(original);
  });

  await test.step('the saved file differs in the binding and the ownership record alone', async () => {
    const saved = await save();
    const [, before, asset, node, extra, after] = saved.match(
      /^(.*<node id="table-top"[^>]*>)(\s*<asset>.*?<\/asset>)(.*?<\/instance_geometry>)(\s*<extra>.*?<\/extra>)(.*)$/s,
    );
    expect(asset).toContain('<authoring_tool>Daedal');
    expect(extra).toMatch(/<technique profile="Daedal">.*tool="SketchUp".*value="#oak"/s);
    expect(node).toContain('target="#blue-paint"');
    expect(before + node.replace('#blue-paint', '#oak') + after).toBe(original);
  });

  await test.step('undo takes the transfer back with the edit', async () => {
    await app.page.keyboard.press('ControlOrMeta+z');
    await expectTop('oak');
    await expect(row(app, 'Table_top')).not.toContainText('Daedal');
    expect(await save()).toBe(original);
    expect(await app.dialogs()).toHaveLength(2);
  });
});
