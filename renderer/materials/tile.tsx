import { Check, ImageOff } from 'lucide-react';
import type { DragEvent } from 'react';
import type { Scene } from '../../shared/scene/scene';
import type { Material } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { mainChannelOf } from '../library/texture-drag';
import { MATERIAL_DRAG, type Session } from '../store/session';
import { Badge } from '../ui/badge';
import { DraftInput } from '../ui/draft-input';
import { OwnerBadge, ReferenceBadge } from '../ui/origin-badges';
import { useSceneItem } from '../ui/use-scene-item';
import type { Cell } from '../ui/virtual-list';
import { counted, spoken } from '../ui/words';
import { selectUsers } from './actions';
import { useImageDrop } from './image-drop';
import { Swatch } from './swatch';

const BALL = 52;

const lacksTexture = (scene: Scene, { channels }: Material) =>
  Object.values(channels).some(
    ({ texture }) => texture && (scene.get('image', texture.image)?.state ?? 'missing') === 'missing',
  );

interface TileProps {
  cell: Cell;
  session: Session;
  material: Key;
  /** Absent until they have been counted. */
  users?: number;
  isOnSelection: boolean;
  /** Present while its name is being typed. */
  onRenamed?: () => void;
  onMenu: (at: { x: number; y: number }) => void;
}

export function Tile({ cell, session, material: key, users, isOnSelection, onRenamed, onMenu }: TileProps) {
  const material = useSceneItem(session, 'material', key);
  const drop = useImageDrop({ material: key, channel: mainChannelOf(material) });
  if (!material) return null;
  const isLacking = lacksTexture(session.scene, material);
  const inspect = () => session.store.setState({ inspected: key });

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
      {...drop}
      role="option"
      className="materials-tile"
      aria-label={spoken(material.name, material.owner, isLacking && 'a texture is missing')}
      aria-selected={!!cell['data-cursor']}
      title={`${material.name}\nDrag onto a surface or a slot. Double-click to select its users.`}
      draggable={!onRenamed}
      onDragStart={startDrag}
      onDragEnd={() => session.store.setState({ dragged: undefined })}
      onClick={inspect}
      onDoubleClick={() => onRenamed || selectUsers(session, key)}
      onContextMenu={({ clientX: x, clientY: y }) => {
        inspect();
        onMenu({ x, y });
      }}
    >
      <Swatch session={session} material={key} size={BALL} />
      {onRenamed ? (
        <div className="ui-field">
          <DraftInput
            aria-label="Material name"
            autoFocus
            value={material.name}
            onCommit={(value) => void session.edit({ kind: 'rename', element: key, value })}
            onLeave={onRenamed}
          />
        </div>
      ) : (
        <span className="ui-clip">{material.name}</span>
      )}{' '}
      {material.owner && !onRenamed && <OwnerBadge owner={material.owner} />}
      {users !== undefined && (
        <span
          className="materials-users"
          role="img"
          aria-label={counted(users, 'user')}
          title={`${counted(users, 'user')} in this scene`}
          data-count={users > 999 ? `${Math.floor(users / 1000)}k` : users}
        />
      )}
      <div className="materials-marks">
        {isOnSelection && <Badge icon={Check} tone="accent" title="Used by the selection" />}
        {isLacking && <Badge icon={ImageOff} tone="error" title="A texture is missing" />}
        {material.reference && <ReferenceBadge file={material.reference} />}
      </div>
    </div>
  );
}
