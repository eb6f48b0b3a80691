import {
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { clamp } from './numbers';
import './virtual-list.css';

/** The height of a one-line row, as `--row` in the theme. */
export const ROW_HEIGHT = 22;
const SPARE_ROWS = 4;

/** What a cell must pass on to its element. */
export interface Cell {
  id: string;
  style: CSSProperties;
  'data-cursor'?: true;
}

interface VirtualListProps extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  rowHeight?: number;
  /** Makes it a grid, with as many columns of at least this width as fit. */
  cellWidth?: number;
  /** The cell that the keyboard is on, or -1. */
  cursor: number;
  /** The cursor is scrolled into view whenever this changes. */
  reveal: unknown;
  onCursor: (index: number, event: KeyboardEvent) => void;
  children: (index: number, cell: Cell) => ReactNode;
}

/** Mounts only the cells in view. All have one size, so nothing is measured and no work depends on their number. */
export function VirtualList(props: VirtualListProps) {
  const { count, rowHeight = ROW_HEIGHT, cellWidth, cursor, reveal, onCursor, children, ...rest } = props;
  const id = useId();
  const content = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const columns = cellWidth ? Math.max(1, Math.floor(width / cellWidth)) : 1;
  const scroller = () => content.current?.parentElement;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize(contentRect));
    const element = scroller();
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const revealed = useRef<unknown>(undefined);
  useLayoutEffect(() => {
    const element = scroller();
    if (!element || !height) return;
    // A panel that was behind another tab comes back scrolled to its start.
    if (!element.scrollTop) element.scrollTop = top;
    if (revealed.current !== reveal && cursor >= 0) {
      const start = Math.floor(cursor / columns) * rowHeight;
      const nearest = clamp(element.scrollTop, { min: start + rowHeight - height, max: start });
      const isFar = Math.abs(nearest - element.scrollTop) > 2 * rowHeight;
      element.scrollTop = isFar ? start - (height - rowHeight) / 2 : nearest;
    }
    revealed.current = reveal;
    setTop(element.scrollTop);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- scrolling by hand must not be pulled back
  }, [reveal, height]);

  function onKeyDown(event: KeyboardEvent<HTMLDivElement>) {
    rest.onKeyDown?.(event);
    if (event.defaultPrevented || event.target !== event.currentTarget || !count) return;
    const page = Math.max(1, Math.floor(height / rowHeight) - 1) * columns;
    const moves: Partial<Record<string, number>> = {
      ArrowUp: -columns,
      ArrowDown: cursor < 0 ? 1 : columns,
      PageUp: -page,
      PageDown: page,
      Home: -count,
      End: count,
      ...(cellWidth && { ArrowLeft: -1, ArrowRight: 1 }),
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    onCursor(clamp(cursor + move, { min: 0, max: count - 1 }), event);
  }

  const fullHeight = Math.ceil(count / columns) * rowHeight;
  const shownTop = Math.min(top, Math.max(0, fullHeight - height));
  const first = Math.max(0, Math.floor(shownTop / rowHeight) - SPARE_ROWS) * columns;
  const end = Math.min(count, (Math.ceil((shownTop + height) / rowHeight) + SPARE_ROWS) * columns);
  const cells: ReactNode[] = [];
  for (let index = first; index < end; index++) {
    const style = {
      top: Math.floor(index / columns) * rowHeight,
      left: `${((index % columns) * 100) / columns}%`,
      width: `${100 / columns}%`,
      height: rowHeight,
    };
    cells.push(children(index, { id: `${id}-${index}`, style, 'data-cursor': index === cursor || undefined }));
  }

  return (
    <div
      {...rest}
      className={`ui-list ${rest.className ?? ''}`}
      tabIndex={0}
      aria-activedescendant={cursor >= first && cursor < end ? `${id}-${cursor}` : undefined}
      onKeyDown={onKeyDown}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div ref={content} role="presentation" style={{ height: fullHeight }}>
        {cells}
      </div>
    </div>
  );
}
