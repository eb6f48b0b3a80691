import { zipSync } from 'fflate';
import { instance, node, studio } from './collada.js';

/** Files of each format that name the server at `url` wherever they can name anything. */
export function filesNaming(url) {
  const shader = `<effect id="fx"><profile_GLSL><include sid="code" url="${url}/code.glsl"/><technique sid="t"><pass>
    <shader stage="VERTEXPROGRAM"><name source="code">main</name></shader></pass></technique></profile_GLSL></effect>`;
  const dae = studio({
    images: `<image id="skin"><init_from>${url}/skin.png</init_from></image>`,
    scene: node('box', instance('#triangle', '#red'), `<instance_node url="${url}/part.dae#part"/>`),
  })
    .replace('</library_effects>', `${shader}</library_effects>`)
    .replace(
      '<COLLADA',
      `<?xml-stylesheet href="${url}/style.xsl"?><!DOCTYPE COLLADA SYSTEM "${url}/collada.dtd">
<COLLADA xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:x ${url}/schema.xsd"`,
    );
  const kml = `<kml><NetworkLink><Link><href>${url}/more.kml</href></Link></NetworkLink>
    <Placemark><Model><Link><href>a.dae</href></Link></Model></Placemark></kml>`;
  return {
    'remote.dae': dae,
    'remote.kmz': zipSync({ 'doc.kml': Buffer.from(kml), 'a.dae': Buffer.from(dae) }),
    'remote.obj': `mtllib ${url}/a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n`,
    'remote.collision.blk': `include "${url}/more.blk"\nname:t="${url}/a.dag"\n`,
    'remote.gltf': JSON.stringify({
      asset: { version: '2.0' },
      buffers: [{ uri: `${url}/a.bin`, byteLength: 4 }],
      images: [{ uri: `${url}/a.png` }],
    }),
  };
}
