import { expect, test } from 'vitest';
import { readManifest } from '../../../../shared/formats/manifest.ts';
import { assertSurvivesMutation } from './mutants.js';

const read = (texts, ...others) =>
  readManifest([...others, ...Object.keys(texts)], async (name) => Buffer.from(texts[name]));
const members = ({ models }) => models.map((model) => model.member);
const link = (href) => `<Link><href>${href}</href></Link>`;
const model = (name, href, more = '') =>
  `<Placemark><name>${name}</name><Model>${link(href)}${more}</Model></Placemark>`;
const alias = (source, target) => `<Alias><targetHref>${target}</targetHref><sourceHref>${source}</sourceHref></Alias>`;
const KML = `<?xml version="1.0"?><k:kml xmlns:k="urn:kml"><Folder>
  ${model('Barn &amp; yard', 'models/barn.dae', `<ResourceMap>${alias('../x/a.png', '../maps/A.png')}${alias('b.png', 'maps/b.png')}</ResourceMap>`)}
  <NetworkLink>${link('more/more.kml')}</NetworkLink>
  ${model('Again', 'models/barn.dae')}${model('1', '<![CDATA[models\\well.dae]]>')}${model('Lost', 'lost.dae')}
</Folder></k:kml>`;

test.each(['utf8', 'utf16le'])('opens the root that a manifest in %s names', async (encoding) => {
  const manifest = Buffer.from('\ufeff<dae_root>\n./my%20models/a+b.dae#main%20hall\n</dae_root>', encoding);
  expect(await read({ 'manifest.xml': manifest }, 'draft.dae', 'my models/a+b.dae')).toEqual({
    models: [{ member: 'my models/a+b.dae', fragment: 'main hall', aliases: new Map() }],
    warnings: [],
  });
});

test('falls back on the shallowest document, and says so', async () => {
  const manifest = await read({ 'manifest.xml': '<dae_root>../b.DAE</dae_root>' }, 'x/a.dae', '._b.dae', 'b.DAE');
  expect(members(manifest)).toEqual(['b.DAE', 'x/a.dae']);
  expect(manifest.warnings).toEqual([
    expect.stringMatching(/not in the archive/),
    expect.stringMatching(/No manifest/),
  ]);
});

test('lists the models of a KMZ in KML order, through links that loop, and then the unnamed ones', async () => {
  const more = `<kml>${model('Shed', '../shed.dae')}<NetworkLink>${link('../doc.kml')}</NetworkLink></kml>`;
  const files = ['spare.dae', 'shed.dae', 'models/well.dae', 'models/barn.dae', 'maps/a.png', 'maps/b.png'];
  const manifest = await read({ 'more/more.kml': more, 'doc.kml': KML }, ...files);
  expect(members(manifest)).toEqual(['models/barn.dae', 'shed.dae', 'models/well.dae', 'spare.dae']);
  expect(manifest.models.map(({ name }) => name)).toEqual(['Barn & yard', 'Shed', '1', undefined]);
  expect(Object.fromEntries(manifest.models[0].aliases)).toEqual({ '../x/a.png': 'maps/a.png', 'b.png': 'maps/b.png' });
  expect(manifest.warnings).toEqual(['"doc.kml" names "lost.dae", which is not in the archive.']);
});

test('expands no declared entity', async () => {
  const kml = `<!DOCTYPE kml [<!ENTITY big "boom">]><kml>${model('&big;&#233;', 'a.dae')}</kml>`;
  expect((await read({ 'doc.kml': kml }, 'a.dae')).models[0].name).toBe('&big;é');
});

test('refuses an archive without a document', async () => {
  await expect(read({ 'doc.kml': '<kml/>' }, 'a.png')).rejects.toThrow('holds no COLLADA document');
});

test.each([
  ['doc.kml', KML],
  ['manifest.xml', '<?xml version="1.0"?><dae_root>./models/b%61rn.dae#a</dae_root>'],
])('survives mutations of %s', (name, text) =>
  assertSurvivesMutation(text, (mutant) => read({ [name]: mutant }, 'models/barn.dae')),
);
