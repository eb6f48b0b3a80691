import { Check, ImageOff, Palette, SearchX } from 'lucide-react';
import { useMemo, useState, type DragEvent } from 'react';
import type { Path, Scene } from '../../shared/scene/scene';
import type { Material } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { topmost } from '../outliner/placements';
import { MATERIAL_DRAG, useSessionState, type Session } from '../store/session';
import { Badge } from '../ui/badge';
import { Empty } from '../ui/empty';
import { OwnerBadge, ReferenceBadge } from '../ui/origin-badges';
import { Panel } from '../ui/panel';
import { SearchField } from '../ui/search-field';
import { useSceneItem } from '../ui/use-scene-item';
import { VirtualList, type Cell } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { placementsAt } from '../viewport/drawing/visibility';
import { useMaterials } from './material-list';
import './materials.css';
import { Swatch } from './swatch';

const BALL = 52;

function usedBy(scene: Scene, selection: Path[]): Set<Key | undefined> {
  const used = new Set<Key | undefined>();
  for (const top of topmost(placementsAt(scene, selection))) {
    for (const instance of top.subtree().flatMap(({ node }) => node.instances)) {
      if (instance.kind === 'mesh') for (const { material } of instance.bindings) used.add(material);
    }
  }
  return used;
}

export function Materials({ session }: { session: Session }) {
  const [query, setQuery] = useState('');
  const materials = useMaterials(session, query);
  const selection = useSessionState(session, (state) => state.selection);
  const revision = useSessionState(session, (state) => state.workspace?.revision);
  const inspected = useSessionState(session, (state) => state.inspected);
  const isOpening = useSessionState(session, (state) => !state.opened);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the scene changes in place, and the revision says when
  const used = useMemo(() => usedBy(session.scene, selection), [session, selection, revision]);
  const cursor = useMemo(() => materials.findIndex(({ key }) => key === inspected), [materials, inspected]);

  const tools = (
    <>
      <SearchField label="Search materials" value={query} onChange={setQuery} />
      <span className="ui-count">{counted(materials.length, 'material')}</span>
    </>
  );
  return (
    <Panel label="Materials" tools={tools}>
      {materials.length ? (
        <VirtualList
          role="listbox"
          aria-label="Materials"
          className="materials-grid"
          count={materials.length}
          cellWidth={88}
          rowHeight={96}
          cursor={cursor}
          reveal={inspected}
          onCursor={(index) => session.store.setState({ inspected: materials[index].key })}
        >
          {(index, cell) => {
            const { key } = materials[index];
            return <Tile key={key} cell={cell} session={session} material={key} isUsed={used.has(key)} />;
          }}
        </VirtualList>
      ) : query.trim() ? (
        <Empty icon={SearchX} title="No material matches">
          Try fewer letters, or press Escape to clear the search.
        </Empty>
      ) : (
        !isOpening && (
          <Empty icon={Palette} title="No materials">
            Open a file that has some, then drag a swatch onto a surface.
          </Empty>
        )
      )}
    </Panel>
  );
}

const lacksTexture = (scene: Scene, { channels }: Material) =>
  Object.values(channels).some(
    ({ texture }) => texture && (scene.get('image', texture.image)?.state ?? 'missing') === 'missing',
  );

function Tile({
  cell,
  session,
  material: key,
  isUsed,
}: {
  cell: Cell;
  session: Session;
  material: Key;
  isUsed: boolean;
}) {
  const material = useSceneItem(session, 'material', key);
  if (!material) return null;

  function startDrag({ dataTransfer, currentTarget }: DragEvent) {
    dataTransfer.setData(MATERIAL_DRAG, String(key));
    const ball = currentTarget.querySelector('canvas');
    // Beside the pointer, so that it does not cover the preview on the surface.
    if (ball) dataTransfer.setDragImage(ball, 0, 0);
    session.store.setState({ dragged: key });
  }

  return (
    <div
      {...cell}
      role="option"
      className="materials-tile"
      aria-label={material.name}
      aria-selected={!!cell['data-cursor']}
      title={`${material.name}\nDrag onto a surface or a slot.`}
      draggable
      onDragStart={startDrag}
      onDragEnd={() => session.store.setState({ dragged: undefined })}
      onClick={() => session.store.setState({ inspected: key })}
    >
      <Swatch session={session} material={key} size={BALL} />
      <span className="ui-clip">{material.name}</span>
      {material.owner && <OwnerBadge owner={material.owner} />}
      <div className="materials-marks">
        {isUsed && <Badge icon={Check} tone="accent" title="Used by the selection" />}
        {lacksTexture(session.scene, material) && <Badge icon={ImageOff} tone="error" title="A texture is missing" />}
        {material.reference && <ReferenceBadge file={material.reference} />}
      </div>
    </div>
  );
}
