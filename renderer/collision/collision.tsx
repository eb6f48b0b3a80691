import { Download, Plus, RefreshCw, ScanEye, Shapes, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { ENGINES, type NamingEngine } from '../../shared/collision/naming';
import { TYPE_LABELS } from '../../shared/collision/settings';
import type { StoredNode } from '../../shared/collision/stored';
import '../properties/properties.css';
import type { Session } from '../store/session';
import { spell } from '../shell/shortcuts';
import { Button, IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { SearchField } from '../ui/search-field';
import { counted } from '../ui/words';
import { colliderOf, type Collider } from './collider';
import './collision.css';
import { Editor } from './editor';
import { Tree } from './tree';
import { Working } from './working';

export default function Collision({ session, isOnScreen }: { session: Session; isOnScreen: boolean }) {
  const collider = colliderOf(session);
  const { collision, roles, draft, isOnly } = useStore(collider.store);
  const [query, setQuery] = useState('');
  useEffect(() => {
    collider.store.setState({ isPanelShown: isOnScreen });
    return () => collider.store.setState({ isPanelShown: false });
  }, [collider, isOnScreen]);
  if (!collision) return null;
  if (collision.scene !== session.scene.root?.step) {
    return (
      <Empty icon={Shapes} title="Collision belongs to the file’s main scene">
        Show that scene to work on it.
      </Empty>
    );
  }
  if (!roles.length && !collision.nodes.length) {
    return (
      <Empty icon={Shapes} title="Nothing to collide with">
        Collision is built from meshes, and this scene has none. Bring one in with File › Import.
      </Empty>
    );
  }
  return (
    <>
      <div className="ui-tools">
        <SearchField label="Filter nodes" value={query} onChange={setQuery} />
        <IconButton
          icon={ScanEye}
          label="Show Collision Only"
          isSelected={isOnly}
          onPress={() => collider.toggleOnly()}
        />
        <ExportMenu collider={collider} />
      </div>
      {draft ? (
        <Editor collider={collider} draft={draft} query={query} />
      ) : (
        <Browser collider={collider} query={query} />
      )}
    </>
  );
}

function ExportMenu({ collider }: { collider: Collider }) {
  const items = (alone: boolean) =>
    (Object.keys(ENGINES) as NamingEngine[]).map((engine) => (
      <MenuItem
        key={`${engine} ${alone}`}
        label={`${alone ? 'Collision Alone' : 'Model and Collision'} for ${ENGINES[engine]}…`}
        onAction={() => collider.export(engine, alone)}
      />
    ));
  const isEditing = useStore(collider.store, ({ draft }) => draft !== undefined);
  return (
    <Menu trigger={<IconButton icon={Download} label="Export as Named Meshes" isDisabled={isEditing} />}>
      {items(false)}
      <MenuSeparator />
      {items(true)}
    </Menu>
  );
}

function Browser({ collider, query }: { collider: Collider; query: string }) {
  const { current, report } = useStore(collider.store);
  const isBusy = useStore(collider.fitter.store, ({ progress }) => progress !== undefined);
  const { nodes } = collider;
  const chosen = nodes.find(({ key }) => key === current);
  const stale = nodes.filter((each) => each.stale).length;
  return (
    <>
      <Tree collider={collider} query={query} />
      {chosen && <Summary collider={collider} stored={chosen} isBusy={isBusy} />}
      <footer className="collision-footer">
        {report && (
          <div className="collision-report" role="status" data-tone={report.isFailure ? 'error' : undefined}>
            <p>{report.lines.join('\n')}</p>
            <IconButton icon={X} label="Dismiss" onPress={() => collider.store.setState({ report: undefined })} />
          </div>
        )}
        {!nodes.length && (
          <p className="ui-dim">
            Choose meshes above, or click and {spell('CmdOrCtrl')}-click them in the viewport. With none chosen, a new
            node takes them all.
          </p>
        )}
        <div className="collision-actions">
          <Working fitter={collider.fitter} />
          {stale > 0 && !isBusy && (
            <Button onPress={() => collider.rebuildStale()}>
              <RefreshCw size={12} />
              Rebuild {stale} Stale
            </Button>
          )}
          <span />
          <Button primary isDisabled={isBusy} onPress={() => collider.start()}>
            <Plus size={12} />
            New Node
          </Button>
        </div>
      </footer>
    </>
  );
}

function Summary({ collider, stored, isBusy }: { collider: Collider; stored: StoredNode; isBusy: boolean }) {
  const { key, node, shapes, meshes, stale } = stored;
  const facts = [
    TYPE_LABELS[node.recipe.type],
    counted(shapes.length, 'shape'),
    counted(meshes.length, 'source'),
    node.material,
  ];
  return (
    <section className="collision-footer" aria-label={node.name}>
      <strong className="ui-clip">{node.name}</strong>
      <p className="ui-dim">{facts.filter(Boolean).join(' · ')}</p>
      {stale && <p data-tone="warning">Stale, because {stale}.</p>}
      <div className="collision-actions">
        <Button isDisabled={isBusy} onPress={() => collider.start(stored)}>
          Edit
        </Button>
        <Button isDisabled={isBusy} onPress={() => collider.rebuild([stored])}>
          Rebuild
        </Button>
        <span />
        <Button isDisabled={isBusy} onPress={() => collider.remove(key)}>
          Delete
        </Button>
      </div>
    </section>
  );
}
