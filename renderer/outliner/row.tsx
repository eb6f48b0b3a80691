import {
  Bone,
  Box,
  ChevronDown,
  ChevronRight,
  Clapperboard,
  Component,
  Eye,
  EyeOff,
  Folder,
  Lightbulb,
  Locate,
  TriangleAlert,
  Video,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentProps, MouseEvent } from 'react';
import type { Placement } from '../../shared/scene/scene';
import { Badge } from '../ui/badge';
import { DraftInput } from '../ui/draft-input';
import { OwnerBadge, ReferenceBadge } from '../ui/origin-badges';
import { spoken } from '../ui/words';
import type { Outline } from './outline';
import { lineOf, toggled } from './placements';

const ICONS = {
  scene: Clapperboard,
  instance: Component,
  joint: Bone,
  mesh: Box,
  light: Lightbulb,
  camera: Video,
  group: Folder,
  empty: Locate,
} satisfies Record<string, LucideIcon>;

function contentOf({ node, isInstanced, children }: Placement): keyof typeof ICONS {
  if (node.role !== 'node') return node.role;
  if (isInstanced) return 'instance';
  const kinds = node.instances.map((instance) => (instance.kind === 'missing' ? instance.wanted : instance.kind));
  return kinds.find((kind) => kind !== 'node') ?? (children.length ? 'group' : 'empty');
}

/** Past this depth a level indents by less, so that the end of a long chain of joints stays in view. */
const FULL_LEVELS = 8;
const indentOf = (depth: number) =>
  Math.min(12 * Math.min(depth, FULL_LEVELS) + 4 * Math.max(0, depth - FULL_LEVELS), 160);

interface RowProps extends ComponentProps<'div'> {
  outline: Outline;
  placement: Placement;
  /** Absent when there is nothing to open. */
  isOpen?: boolean;
  isHidden: boolean;
  isRenaming: boolean;
}

export function Row({ outline, placement, isOpen, isHidden, isRenaming, style, ...rest }: RowProps) {
  const { node, parent, path } = placement;
  const depth = lineOf(placement).length - 1;
  const content = contentOf(placement);
  const [Icon, Chevron, EyeIcon] = [ICONS[content], isOpen ? ChevronDown : ChevronRight, isHidden ? EyeOff : Eye];
  const missing = node.instances.flatMap((instance) =>
    instance.kind === 'missing' && !instance.muted ? instance.url : [],
  );
  const isMuted = node.instances.some((instance) => instance.kind === 'missing' && instance.muted);
  // A badge marks where the owner changes; the rows under it have the same one.
  const owner = node.owner === parent?.node.owner ? undefined : node.owner;
  const toggleHidden = () => outline.session.store.setState(({ hidden }) => ({ hidden: toggled(hidden, path) }));
  return (
    <div
      {...rest}
      role="treeitem"
      className="ui-row outliner-row"
      style={{ ...style, paddingLeft: parent ? indentOf(depth - 1) + 6 : 8 }}
      aria-label={spoken(node.name, missing.join(', '), isMuted && 'Muted', owner)}
      aria-level={depth + 1}
      aria-expanded={isOpen}
      draggable={!!parent && !isRenaming}
    >
      {parent && isOpen === undefined && <span className="outliner-button" />}
      {parent && isOpen !== undefined && (
        <RowButton
          label={`${isOpen ? 'Collapse' : 'Expand'} ${node.name}`}
          onPress={({ altKey, shiftKey }) => outline.setOpen(placement, !isOpen, altKey || shiftKey)}
        >
          <Chevron size={12} />
        </RowButton>
      )}
      <Icon size={13} data-content={content} role="img" aria-label={content} />
      {isRenaming ? (
        <NameInput outline={outline} placement={placement} />
      ) : (
        <span className="ui-clip outliner-name" title={node.owner ? `${node.name}\nOwned by ${node.owner}` : node.name}>
          {node.name}
        </span>
      )}{' '}
      {missing.length > 0 && (
        <Badge icon={TriangleAlert} tone="error" title={`Missing: ${missing.join(', ')}`}>
          {missing.join(', ')}
        </Badge>
      )}{' '}
      {isMuted && <Badge tone="info">Muted</Badge>} {owner && <OwnerBadge owner={owner} />}
      {node.reference && <ReferenceBadge file={node.reference} />}
      {parent && (
        <RowButton
          label={`${isHidden ? 'Show' : 'Hide'} ${node.name}`}
          data-eye={isHidden ? 'shut' : 'open'}
          onPress={toggleHidden}
        >
          <EyeIcon size={13} />
        </RowButton>
      )}
    </div>
  );
}

type RowButtonProps = { label: string; onPress: (event: MouseEvent) => void } & ComponentProps<'button'>;

/** For the pointer alone: it leaves the focus and the selection with the tree, which has keys for the same. */
function RowButton({ label, onPress, ...rest }: RowButtonProps) {
  return (
    <button
      {...rest}
      className="outliner-button"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onDoubleClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        onPress(event);
      }}
    />
  );
}

function NameInput({ outline, placement: { node } }: Pick<RowProps, 'outline' | 'placement'>) {
  return (
    <div
      className="ui-field"
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onContextMenu={(event) => event.stopPropagation()}
    >
      <DraftInput
        autoFocus
        aria-label="Name"
        value={node.name}
        accepts={(text) => text.trim() !== ''}
        onCommit={(value) => void outline.session.edit({ kind: 'rename', element: node.key, value: value.trim() })}
        onLeave={() => outline.store.setState({ renaming: undefined })}
      />
    </div>
  );
}
