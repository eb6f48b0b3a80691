import { readFileSync } from 'node:fs';
import { quarters } from '../images.js';
import { expect, named, test } from './app.js';
import { Canvas } from './canvas.js';
import { BLUE, card, cardScene, glowing, GREEN, node, RED, textured } from './cards.js';
import { cg, glsl, param, sampler } from './effects.js';
import { QUARTERS } from './pictures.js';

const TINTED = 'uniform vec4 tint; uniform bool swap;\nvoid main() { gl_FragColor = swap ? tint.gbra : tint; }';

test('a material’s techniques are listed, chosen, read and edited in Properties', async ({ launch, write }) => {
  write('look.cg', 'float4 main() : COLOR { return Lite; }');
  const shaded = glsl(TINTED, param('tint', '<float4>0 1 0 1</float4>') + param('swap', '<bool>false</bool>'));
  const broken = glsl('void main() {\n\n  gl_FragColor = nothing;\n}').replace('"shaded"', '"broken"');
  const slider = '<annotate name="UIName"><string>Wobble</string></annotate>';
  const profiles = shaded + broken + cg(param('amplitude', '<float>0.25</float>', slider));
  const clear = '<transparency><float>1</float></transparency>';
  const path = write('a.dae', cardScene([card('Card', '0 0 0', 'it')], { it: { ...glowing(BLUE, clear), profiles } }));
  const app = await launch(path);
  const canvas = await Canvas.facing(app);
  const shows = (color) => expect.poll(() => canvas.area(color, 40)).toBeGreaterThan(10_000);
  const properties = app.panel('properties');
  const choose = async (name) => {
    await properties
      .getByRole('button', { name: /Technique$/ })
      .last()
      .click();
    await app.page.getByRole('option', { name }).click();
  };
  await app.menu('mode-lit');
  await shows(GREEN);
  await app.panel('materials').getByRole('option', named('it')).click();
  await expect(properties).toContainText('Its shaders run in the viewport.');
  await expect(properties.getByRole('group', { name: 'Fragment source text' })).toContainText('tint.gbra');
  await properties.getByRole('group', { name: 'swap' }).locator('label').click();
  await shows(RED);

  await choose('GLSL · broken');
  await expect(properties.getByRole('log')).toContainText("Fragment shader, line 3: 'nothing'");
  await expect(app.page.locator('.status-bar')).toContainText('1 problem');
  await shows(BLUE);

  await choose('Cg · fancy');
  await expect(properties).toContainText('Cg cannot run here. The common profile is drawn instead.');
  await expect(app.page.locator('.status-bar')).toContainText('No problems');
  await expect(properties).toContainText('return Lite;');
  write('look.cg', 'float4 main() : COLOR { return Dark; }');
  await expect(properties).toContainText('return Dark;');
  await properties.getByRole('spinbutton', { name: 'Wobble' }).fill('0.5');
  await app.page.keyboard.press('Enter');
  await app.menu('save');
  await expect.poll(() => readFileSync(path, 'utf8')).toMatch(/<bool>true<\/bool>.*<float>0\.5<\/float><\/newparam>/s);

  await app.menu('toggle-transparency');
  await expect(app.panel('viewport')).toContainText('Transparency is inverted.');
  await expect.poll(() => canvas.area(BLUE, 40)).toBeLessThan(1000);
});

/** Runs in the page. From now on it keeps every WebGL object that is made, until that is deleted. */
function watchGpuObjects() {
  const alive = new Map();
  const { prototype } = WebGL2RenderingContext;
  const kinds = [
    'Buffer',
    'Texture',
    'Program',
    'Shader',
    'VertexArray',
    'Framebuffer',
    'Renderbuffer',
    'Sampler',
    'Query',
  ];
  for (const [kind, maker] of [...kinds.map((kind) => [kind, `create${kind}`]), ['Sync', 'fenceSync']]) {
    const [make, end] = [prototype[maker], prototype[`delete${kind}`]];
    prototype[maker] = function (...args) {
      const made = make.apply(this, args);
      alive.set(made, kind);
      return made;
    };
    prototype[`delete${kind}`] = function (made) {
      alive.delete(made);
      end.call(this, made);
    };
  }
  window.gpuObjects = () => [...alive.values()].sort();
}

test('opening and closing twenty files leaves no GPU objects behind', async ({ launch, write }) => {
  test.slow();
  write('q.png', quarters(QUARTERS));
  const looped = (count) =>
    `uniform sampler2D map; void main() { gl_FragColor = vec4(0); for (int i = 0; i < ${count}; i++) gl_FragColor += texture2D(map, gl_TexCoord[0].st); }`;
  const files = Array.from({ length: 21 }, (_, at) => {
    const materials = {
      it: { image: 'q.png', profiles: glsl(looped(1 + (at % 4)), sampler()) },
      cut: textured('q.png', { channels: ['diffuse', 'transparent'] }),
      lost: textured('lost.png'),
    };
    const cards = ['it', 'cut', 'cut', 'lost'].map((material, x) => card(`c${x}`, `${x} 0 0`, material));
    return write(`${at}.dae`, cardScene([...cards, node('Sun', '0 0 0', '<instance_light url="#sun"/>')], materials));
  });
  const app = await launch();
  const alive = () => app.page.evaluate(() => window.gpuObjects());
  const open = async (file) => {
    await app.answer([file]);
    await app.menu('open');
    await expect(app.tabs).toHaveCount(1);
    await app.opened();
    await new Canvas(app).complete();
  };
  const close = async () => {
    await app.menu('close-tab');
    await expect(app.tabs).toHaveCount(0);
  };
  const useTools = async () => {
    await app.panel('outliner').getByRole('treeitem', { name: 'c0', exact: true }).click();
    for (const id of ['tool-translate', 'toggle-file-lights']) await app.menu(id);
    await new Canvas(app).find(RED);
  };

  // The first file makes what all files share, such as the stand-in for a missing image.
  await open(files[0]);
  await useTools();
  await close();
  await app.page.evaluate(watchGpuObjects);
  for (const [at, file] of files.slice(1).entries()) {
    await open(file);
    if (at % 10 === 0) {
      await useTools();
      expect(await alive()).toEqual(expect.arrayContaining(['Buffer', 'Program', 'Texture', 'VertexArray']));
    }
    await close();
  }
  await expect.poll(alive, { timeout: 15_000 }).toEqual([]);
});
