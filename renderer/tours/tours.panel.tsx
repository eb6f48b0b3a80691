import {
  ArrowUp,
  BookmarkPlus,
  Clapperboard,
  Ellipsis,
  Eye,
  Presentation,
  Rotate3d,
  Route,
  Trash2,
  type LucideIcon,
} from 'lucide-react';
import { useStore } from 'zustand';
import { commandOf } from '../../shared/commands';
import type { Viewpoint } from '../../shared/tours/tour';
import { Fold } from '../properties/fold';
import { runCommand } from '../shell/commands';
import { spell } from '../shell/shortcuts';
import { useSessionState, type Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Menu, MenuItem } from '../ui/menu';
import { Panel } from '../ui/panel';
import { TextField } from '../ui/text-field';
import { goTo } from './commands';
import { TourEditor } from './tour-editor';
import { chosenTour, touringOf } from './touring';
import './tours.css';

function CommandButton({ id, ...props }: { id: string; icon: LucideIcon; isSelected?: boolean }) {
  const { label = id, shortcut } = commandOf(id) ?? {};
  return (
    <IconButton {...props} label={label} shortcut={shortcut && spell(shortcut)} onPress={() => void runCommand(id)} />
  );
}

export default function Tours({ session }: { session: Session }) {
  const touring = touringOf(session);
  const viewpoints = useStore(touring.store, ({ book }) => book.viewpoints);
  const tour = useStore(touring.store, chosenTour);
  const isTurning = useStore(touring.turntable.store, ({ playing }) => playing);
  const isUnsaved = useSessionState(session, ({ workspace }) => workspace?.unsavedTours);
  const tools = (
    <>
      <CommandButton id="save-viewpoint" icon={BookmarkPlus} />
      <CommandButton id="turntable" icon={Rotate3d} isSelected={isTurning} />
      <CommandButton id="demo" icon={Presentation} />
      <CommandButton id="record" icon={Clapperboard} />
      <span className="ui-count">{isUnsaved && 'Not saved'}</span>
      <Menu
        trigger={<IconButton icon={Ellipsis} label="Load or save" />}
        onAction={(id) => void runCommand(String(id))}
      >
        {['load-tours', 'save-tours', 'save-tour-plist'].map((id) => (
          <MenuItem key={id} id={id} label={commandOf(id)?.label ?? id} />
        ))}
      </Menu>
    </>
  );
  return (
    <Panel label="Tours" tools={tools}>
      {viewpoints.length || tour ? (
        <div className="tours">
          <Viewpoints session={session} viewpoints={viewpoints} />
          {tour && <TourEditor session={session} tour={tour} />}
        </div>
      ) : (
        <Empty icon={Route} title="No viewpoints yet">
          <p>Move the view and press B to save it. Two or more make a tour.</p>
          <Button onPress={() => void runCommand('load-tours')}>Load Tours…</Button>
        </Empty>
      )}
    </Panel>
  );
}

function Viewpoints({ session, viewpoints }: { session: Session; viewpoints: Viewpoint[] }) {
  const change = (label: string, viewpoints: Viewpoint[]) => touringOf(session).commit(label, { viewpoints });
  return (
    <Fold title="Viewpoints">
      {viewpoints.map((viewpoint, at) => {
        const { name, orthographic } = viewpoint;
        return (
          <div key={at} className="tours-row">
            <IconButton icon={Eye} label={`Go to ${name}`} onPress={() => goTo(session, viewpoint, orthographic)} />
            <TextField
              label={`Name of viewpoint ${at + 1}`}
              value={name}
              onCommit={(typed) => change(`Rename ${name}`, viewpoints.with(at, { ...viewpoint, name: typed }))}
            />
            <IconButton
              icon={ArrowUp}
              label={`Move ${name} up`}
              isDisabled={!at}
              onPress={() => change(`Move ${name}`, viewpoints.toSpliced(at - 1, 2, viewpoint, viewpoints[at - 1]))}
            />
            <IconButton
              icon={Trash2}
              label={`Delete ${name}`}
              onPress={() => change(`Delete ${name}`, viewpoints.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      {viewpoints.length > 1 ? (
        <Button onPress={() => void runCommand('make-tour')}>Make a Tour of These</Button>
      ) : (
        <p className="ui-dim">Move the view and press B to save it. Two or more make a tour.</p>
      )}
    </Fold>
  );
}
