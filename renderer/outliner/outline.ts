import { createStore } from 'zustand';
import type { Path, Placement, SceneChange } from '../../shared/scene/scene';
import { offerAccess } from '../references/access';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { matcher } from '../ui/search';
import { Rows } from './rows';

interface OutlineState {
  /** Grows whenever the rows may look different. */
  version: number;
  query: string;
  /** The row that the keyboard is on. */
  cursor?: Placement;
  /** Grows whenever the cursor should be scrolled into view. */
  reveals: number;
  renaming?: Placement;
  /** Waiting to be pasted under another node. */
  cut: ReadonlySet<Path>;
  /** Every layer that a placed node is on, sorted. */
  layers: string[];
}

/** What the outliner knows of a session. It outlives the panel, and the commands share it. */
export class Outline {
  readonly store = createStore<OutlineState>(() => ({ version: 0, query: '', reveals: 0, cut: new Set(), layers: [] }));
  /** Where a Shift range starts. */
  private anchor?: Placement;
  /** True while the selection changes by a click here, which places the cursor itself. */
  private isPicking = false;
  private tree?: Rows;
  private found?: Rows;

  constructor(readonly session: Session) {
    this.restart();
    session.onSceneChange((change) => this.follow(change));
    session.store.subscribe((now, before) => now.selection !== before.selection && this.showSelection());
  }

  get rows(): Rows | undefined {
    return this.found ?? this.tree;
  }

  search(query: string): void {
    const { root } = this.session.scene;
    const matches = matcher(query);
    this.found = root && query.trim() ? new Rows(root, ({ node }) => matches(node.name)) : undefined;
    this.update({ query });
    this.showSelection();
  }

  /** With `isDeep`, all below it too. */
  setOpen(placement: Placement, isOpen: boolean, isDeep = false): void {
    for (const each of isDeep ? placement.subtree() : [placement]) {
      if (each.children.length) this.rows?.setOpen(each, isOpen);
    }
    this.update();
  }

  /** A click on a row, or an arrow key that lands on it. The scene's own row selects no node. */
  pick(placement: Placement, how: 'only' | 'toggle' | 'range' | 'add-range' = 'only'): void {
    const { rows, session } = this;
    const { selection } = session.store.getState();
    const anchor = how.endsWith('range') ? (this.anchor ?? placement) : placement;
    const { path } = placement;
    let paths = placement.parent ? [path] : [];
    if (how === 'toggle')
      paths = selection.includes(path) ? selection.filter((other) => other !== path) : [...selection, ...paths];
    else if (rows && how !== 'only') {
      const range = rangeOf(rows, anchor, placement);
      const inRange = new Set(range);
      paths = how === 'range' ? range : [...selection.filter((other) => !inRange.has(other)), ...range];
    }
    this.isPicking = true;
    session.select(paths);
    this.isPicking = false;
    if (!placement.parent && !paths.length) session.store.setState({ inspected: placement.node.key });
    this.anchor = anchor;
    this.moveCursor(placement);
  }

  moveCursor(cursor: Placement): void {
    this.tree?.reveal(cursor);
    this.found?.reveal(cursor);
    this.update({ cursor, reveals: this.store.getState().reveals + 1 });
  }

  rename(placement: Placement): void {
    if (placement.node.reference) return offerAccess(this.session, placement.node.key);
    this.found?.reveal(placement);
    if (this.found && this.found.rowOf(placement) < 0) this.search('');
    this.moveCursor(placement);
    this.update({ renaming: placement });
  }

  private showSelection(): void {
    const path = this.session.store.getState().selection.at(-1);
    const active = path === undefined || this.isPicking ? undefined : this.session.scene.at(path);
    if (!active) return;
    this.anchor = active;
    this.moveCursor(active);
  }

  private restart(placements = this.session.scene.root?.subtree() ?? []): void {
    const { root } = this.session.scene;
    this.tree = root && new Rows(root);
    this.anchor = undefined;
    this.store.setState({
      cursor: undefined,
      renaming: undefined,
      cut: new Set(),
      layers: layersOf(placements),
    });
    this.search(this.store.getState().query);
  }

  private follow(change: SceneChange): void {
    if (this.session.scene.root !== this.tree?.root) return this.restart(change.added);
    if (!change.changed.length) return;
    const { cursor, layers } = this.store.getState();
    const isCursorGone = !!cursor && change.removed.includes(cursor);
    const row = isCursorGone ? (this.rows?.rowOf(cursor) ?? -1) : -1;
    this.tree?.follow(change);
    this.found?.follow(change);
    // The keyboard carries on from the row above a deleted one.
    const next = isCursorGone ? this.rows?.at(Math.max(0, Math.min(row, this.rows.count) - 1)) : cursor;
    this.update({ cursor: next, layers: change.added.length ? layersOf(change.added, layers) : layers });
  }

  private update(state?: Partial<OutlineState>): void {
    this.store.setState(({ version }) => ({ ...state, version: version + 1 }));
  }
}

/** In order from `from` to `to`, so that `to` becomes the active one. */
function rangeOf(rows: Rows, from: Placement, to: Placement): Path[] {
  const last = rows.rowOf(to);
  const first = rows.rowOf(from) < 0 ? last : rows.rowOf(from);
  const numbers = Array.from({ length: Math.abs(last - first) + 1 }, (_, at) => first + at * Math.sign(last - first));
  return numbers.filter((row) => row > 0).map((row) => rows.at(row).path);
}

function layersOf(placements: Placement[], known: string[] = []): string[] {
  const layers = new Set(known);
  for (const { node } of placements) if (node.layers) for (const layer of node.layers) layers.add(layer);
  return [...layers].sort();
}

export const outlineOf = perSession((session) => new Outline(session));
