import { useRef, useState, type ComponentProps, type DragEvent } from 'react';
import type { Placement } from '../../shared/scene/scene';
import { reparent, selected } from './commands';
import type { Outline } from './outline';
import { refusalToMove, topmost } from './placements';

const NODE_DRAG = 'application/x-daedal-nodes';

/** Reparenting by drag: the handlers for the rows, and the row that would take the drop. */
export function useRowDrag(outline: Outline) {
  const { session } = outline;
  const dragged = useRef<Placement[]>([]);
  const [target, setTarget] = useState<Placement>();
  const accepts = (event: DragEvent, parent: Placement) =>
    event.dataTransfer.types.includes(NODE_DRAG) &&
    dragged.current.length > 0 &&
    !refusalToMove(dragged.current, parent);

  const dropOn = (parent: Placement): ComponentProps<'div'> => ({
    onDragOver(event) {
      if (!event.dataTransfer.types.includes(NODE_DRAG)) return;
      event.stopPropagation();
      const isAccepted = accepts(event, parent);
      if (isAccepted) event.preventDefault();
      setTarget(isAccepted ? parent : undefined);
    },
    onDragLeave: () => setTarget(undefined),
    onDrop(event) {
      if (!accepts(event, parent)) return;
      event.preventDefault();
      event.stopPropagation();
      setTarget(undefined);
      void reparent(session, dragged.current, parent);
    },
  });

  const dragFrom = (placement: Placement): ComponentProps<'div'> => ({
    onDragStart({ dataTransfer }) {
      if (!session.store.getState().selection.includes(placement.path)) outline.pick(placement);
      dragged.current = topmost(selected(session));
      dataTransfer.setData(NODE_DRAG, '');
      dataTransfer.effectAllowed = 'move';
    },
    onDragEnd() {
      dragged.current = [];
      setTarget(undefined);
    },
  });

  return { target, dragFrom, dropOn };
}
