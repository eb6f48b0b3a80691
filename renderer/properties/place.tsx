import { useRef, useState } from 'react';
import { useStore } from 'zustand';
import { stepIn, unitSymbol } from '../../shared/lengths';
import { toDigits } from '../../shared/numbers';
import { transpose, type Matrix } from '../../shared/scene/matrix';
import { isMadeOf, partsOf, withPart } from '../../shared/scene/parts';
import { stackMatrix } from '../../shared/scene/transform';
import type { SceneNode } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { useSessionState, type Session } from '../store/session';
import { GLANCE, useTime } from '../timeline/use-time';
import type { Gesture } from '../ui/gesture';
import { NumberField } from '../ui/number-field';
import { counted } from '../ui/words';
import { Fold } from './fold';
import { Labelled } from './labelled';

interface Stance {
  node: SceneNode;
  matrix: Matrix;
  parts: number[];
}

/** A file's matrix has about six digits, and what is worked out from it has no more. */
const rounded = (value: number) => toDigits(Number(value.toFixed(5)), 6) || 0;

/** The position, rotation and scale of nodes, each within its parent. Typing sets them all; a drag shifts them all. */
export function Place({
  session,
  nodes,
  meter,
  isReadOnly,
}: {
  session: Session;
  nodes: Key[];
  meter: number;
  isReadOnly?: boolean;
}) {
  const { scene, animator } = session;
  // The scene changes in place, and these say when.
  useSessionState(session, ({ workspace }) => workspace?.revision);
  useTime(session.playhead, useStore(animator.store).programme.tracks.length ? GLANCE : undefined);
  /** What was last set. Several sets of angles give the same turn, and the artist's should stay. */
  const [wanted, setWanted] = useState<number[]>();
  const [dragged, setDragged] = useState<{ at: number; value: number }>();
  const held = useRef<Stance[]>(undefined);

  const stances = nodes.flatMap((key): Stance[] => {
    const node = scene.get('node', key);
    const matrix = node && stackMatrix(node.transforms);
    return matrix ? [{ node, matrix, parts: partsOf(matrix, wanted) }] : [];
  });
  const active = stances.at(-1);
  if (!active) return null;

  function changed(at: number, value: number) {
    const from = held.current ?? stances;
    const shift = value - from[from.length - 1].parts[at];
    return from.map(({ node, matrix, parts }) => ({
      node,
      stack: [...withPart(matrix, parts, at, held.current ? parts[at] + shift : value)],
    }));
  }
  function letGo(): void {
    held.current = undefined;
    setDragged(undefined);
  }
  const gesture = (at: number): Gesture<number> => ({
    onPreview(value) {
      held.current ??= stances;
      setDragged({ at, value });
      session.preview(...changed(at, value).map(({ node, stack }) => standingAt(node, stack)));
    },
    onCancel() {
      session.endPreview();
      letGo();
    },
    onCommit(value) {
      const edits = changed(at, value).map(({ node, stack }) =>
        animator.timed({ kind: 'place', node: node.key, stack }),
      );
      held.current = undefined;
      setWanted(active.parts.with(at, value));
      setDragged({ at, value });
      void session.edit(...edits).then(() => held.current ?? letGo());
    },
  });

  const isSheared = stances.some(({ matrix, parts }) => !isMadeOf(matrix, parts));
  const lines = [
    { label: 'Position', unit: unitSymbol(meter), step: stepIn(meter), isReadOnly },
    { label: 'Rotation', unit: '°', step: 0.5, isReadOnly: isReadOnly || isSheared },
    { label: 'Scale', step: 0.01, isReadOnly },
  ];
  return (
    <>
      {lines.map(({ label, ...form }, line) => (
        <Labelled key={label} label={label} isWide>
          <div className="properties-numbers" style={{ gridTemplateColumns: 'repeat(3, 1fr)' }}>
            {['X', 'Y', 'Z'].map((axis, column) => {
              const at = 3 * line + column;
              const isDragged = dragged?.at === at;
              const value = isDragged ? dragged.value : rounded(active.parts[at]);
              const isMixed = !isDragged && stances.some(({ parts }) => rounded(parts[at]) !== value);
              return (
                <NumberField
                  key={axis}
                  {...form}
                  {...gesture(at)}
                  {...{ value, isMixed }}
                  label={`${label} ${axis}`}
                  prefix={axis}
                />
              );
            })}
          </div>
        </Labelled>
      ))}
      {isSheared && (
        <span className="ui-dim">
          The transform has shear, which three angles cannot hold. Turn it in the viewport.
        </span>
      )}
    </>
  );
}

const standingAt = (node: SceneNode, stack: Matrix): SceneNode => ({
  ...node,
  transforms: [{ key: node.key, kind: 'matrix', values: transpose(stack) }],
});

/** The selected nodes that this file can move, the active one last. */
export function useSelectedNodes(session: Session): Key[] {
  const selection = useSessionState(session, (state) => state.selection);
  const nodes = selection.flatMap((path) => session.scene.at(path)?.node ?? []);
  return [...new Set(nodes.filter(({ role, reference }) => role !== 'scene' && !reference).map(({ key }) => key))];
}

export function SelectionPlace({ session, nodes }: { session: Session; nodes: Key[] }) {
  const meter = useSessionState(session, ({ workspace }) => workspace?.unit.meter ?? 1);
  return (
    <Fold title="Transform" aside={<span className="ui-dim ui-clip">{counted(nodes.length, 'node')}</span>}>
      <Place {...{ session, nodes, meter }} />
    </Fold>
  );
}
