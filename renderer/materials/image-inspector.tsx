import { Grid3x3, ImageOff, Maximize2 } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import { messageOf } from '../../shared/errors';
import { readImageHeader, type ImageHeader } from '../../shared/formats/image-header';
import type { Image } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { Labelled } from '../properties/labelled';
import { useSessionState, type Session } from '../store/session';
import { inBytes } from '../ui/words';
import { gpuReady } from '../viewport/drawing/gpu';
import { loadImage } from '../textures/load-image';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty } from '../ui/empty';
import { useSceneItem } from '../ui/use-scene-item';
import { imagesOf } from '../viewport/shading/shading';
import { reporting } from './actions';
import './image-inspector.css';
import { ImageView } from './image-view';
import { useMaterials } from './material-list';
import { Swatch } from './swatch';
import { channelsIn, texelsOf, VIEWS, type ChannelView } from './texels';
import { underSelection } from './usage';
import { islandsOn, MOST_TRIANGLES } from './uv-layout';

const LARGEST_SIDE = 1024;
const MOST_USERS = 30;

type Loaded = { header: ImageHeader; bytes: number; texels: ImageData; channels: string };

/** The last answer stands while a changed image is read again. A string says why there is none. */
function useLoaded(session: Session, image: Image | undefined): Loaded | string | undefined {
  const [loaded, setLoaded] = useState<Loaded | string>();
  useEffect(() => {
    let isWanted = true;
    async function load({ key }: Image): Promise<Loaded> {
      const [bytes, bitmap] = await Promise.all([session.workspace.call('image', key), loadImage(session, key)]);
      await gpuReady();
      const texels = texelsOf(bitmap, LARGEST_SIDE);
      return { header: readImageHeader(bytes), bytes: bytes.length, texels, channels: channelsIn(texels) };
    }
    if (image)
      void load(image)
        .catch(messageOf)
        .then((result) => isWanted && setLoaded(result));
    return () => void (isWanted = false);
  }, [session, image]);
  return loaded;
}

export default function ImageInspector({ session, image: key }: { session: Session; image: Key }) {
  const { scene } = session;
  const image = useSceneItem(session, 'image', key);
  const loaded = useLoaded(session, image);
  const [view, setView] = useState<ChannelView>('RGBA');
  const [showsLayout, setShowsLayout] = useState(true);
  const [isLarge, setLarge] = useState(false);
  const selection = useSessionState(session, (state) => state.selection);
  const revision = useSessionState(session, (state) => state.workspace?.revision);
  const layout = useMemo(() => {
    if (!showsLayout) return { islands: [] };
    const selected = islandsOn(scene, new Set(underSelection(scene, selection).map(({ node }) => node.key)), key);
    if (selected.length) return { islands: selected, whose: 'Of the selection' };
    const islands = islandsOn(scene, new Set(scene.root?.subtree().map(({ node }) => node.key)), key);
    return { islands, whose: islands.length ? 'Of all users' : 'No mesh with UVs shows it' };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the scene changes in place, and the revision says when
  }, [scene, selection, key, showsLayout, revision]);
  if (!image) return <span className="ui-dim">No material uses this image.</span>;

  const picture = typeof loaded === 'object' ? loaded : undefined;
  const triangles = layout.islands.reduce((sum, { part }) => sum + part.indices.length / 3, 0);
  const facts = {
    Size: picture && `${picture.header.width} × ${picture.header.height}`,
    Format: picture && `${picture.header.format}, ${inBytes(picture.bytes)}`,
    Channels: picture?.channels,
    Memory: picture && `${inBytes((picture.header.width * picture.header.height * 4 * 4) / 3)} with mipmaps`,
    'UV layout':
      layout.whose &&
      layout.whose + (triangles > MOST_TRIANGLES ? `, the first ${MOST_TRIANGLES.toLocaleString('en')} triangles` : ''),
    'Written as': image.state === 'embedded' ? 'embedded' : image.uri,
    'Found at': image.state === 'guessed' ? image.path : undefined,
  };
  const tools = (
    <div className="image-tools">
      {VIEWS.map((each) => (
        <ToggleButton key={each} className="ui-icon-button" isSelected={each === view} onChange={() => setView(each)}>
          {each}
        </ToggleButton>
      ))}
      <IconButton
        icon={Grid3x3}
        label="Show the UV layout"
        isSelected={showsLayout}
        onPress={() => setShowsLayout(!showsLayout)}
      />
      {!isLarge && <IconButton icon={Maximize2} label="Enlarge" onPress={() => setLarge(true)} />}
    </div>
  );
  return (
    <>
      {typeof loaded === 'string' && (
        <Empty icon={ImageOff} title={image.state === 'missing' ? 'The file is missing' : 'It cannot be shown'}>
          {image.state === 'missing' ? 'Locate it in the References panel.' : loaded}
        </Empty>
      )}
      {picture && !isLarge && tools}
      {picture && <ImageView texels={picture.texels} view={view} islands={layout.islands} side={320} />}
      {picture && isLarge && (
        <Dialog
          title={image.name}
          onClose={() => setLarge(false)}
          actions={<Button onPress={() => setLarge(false)}>Close</Button>}
        >
          {tools}
          <ImageView texels={picture.texels} view={view} islands={layout.islands} side={LARGEST_SIDE} />
        </Dialog>
      )}
      <Button isDisabled={!image.path} onPress={() => reporting(session, session.workspace.call('editImage', key))}>
        Open in the Image Editor
      </Button>
      {Object.entries(facts).map(
        ([label, value]) =>
          value && (
            <Labelled key={label} label={label}>
              <span className="properties-fact">{value}</span>
            </Labelled>
          ),
      )}
      <Users session={session} image={key} />
    </>
  );
}

function Users({ session, image }: { session: Session; image: Key }) {
  const users = useMaterials(session, '').flatMap(({ key, name }) => {
    const material = session.scene.get('material', key);
    const channels = Object.entries(material?.channels ?? {});
    const names = channels.flatMap(([channel, { texture }]) => (texture?.image === image ? channel : []));
    return imagesOf(material).includes(image) ? { key, name, channels: names.join(', ') || 'shader' } : [];
  });
  return (
    <Labelled label="Users">
      <div className="image-users">
        {users.slice(0, MOST_USERS).map(({ key, name, channels }) => (
          <div key={key}>
            <Swatch session={session} material={key} size={16} />
            <button className="properties-link ui-clip" onClick={() => session.store.setState({ inspected: key })}>
              {name}
            </button>
            <span className="ui-dim ui-clip">{channels}</span>
          </div>
        ))}
        {users.length > MOST_USERS && <div>and {users.length - MOST_USERS} more</div>}
        {!users.length && <div>None</div>}
      </div>
    </Labelled>
  );
}
