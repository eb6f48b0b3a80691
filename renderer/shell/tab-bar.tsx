import { Plus } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent } from 'react';
import type { TabSummary } from '../../shared/ipc/app';
import { host, useApp } from '../store/app';
import { IconButton } from '../ui/button';
import { spoken } from '../ui/words';
import { CloseMark } from './close-mark';
import { runCommand } from './commands';
import { LayoutSwitcher } from './layout-switcher';
import { spell } from './shortcuts';
import './tab-bar.css';

const MIDDLE_BUTTON = 1;

export function TabBar() {
  const tabs = useApp(({ tabs }) => tabs);
  const active = useApp(({ active }) => active);
  return (
    <nav className="file-tabs">
      <div role="tablist" aria-label="Open files" onWheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}>
        {tabs.map((tab) => (
          <Tab key={tab.id} tab={tab} isActive={tab.id === active} folder={folderIfAmbiguous(tab, tabs)} />
        ))}
      </div>
      <IconButton icon={Plus} label="Open…" shortcut={spell('CmdOrCtrl+O')} onPress={() => void runCommand('open')} />
      <LayoutSwitcher />
    </nav>
  );
}

function folderIfAmbiguous({ id, name, path }: TabSummary, tabs: TabSummary[]): string | undefined {
  return tabs.some((other) => other.name === name && other.id !== id) ? path.split(/[\\/]/).at(-2) : undefined;
}

function Tab({ tab, isActive, folder }: { tab: TabSummary; isActive: boolean; folder?: string }) {
  const { id, name, path, dirty } = tab;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isActive) return;
    element.current?.scrollIntoView({ inline: 'nearest' });
    if (document.activeElement?.matches('.file-tab')) element.current?.focus();
  }, [isActive]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'ArrowLeft') void runCommand('previous-tab');
    else if (event.key === 'ArrowRight') void runCommand('next-tab');
    else if (event.key === 'Delete') host.tell('close', id);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={element}
      className="file-tab"
      role="tab"
      aria-selected={isActive}
      aria-label={spoken(name, folder, dirty && 'unsaved')}
      tabIndex={isActive ? 0 : -1}
      onKeyDown={onKeyDown}
      title={path}
      // A click leaves the focus in the panels, where Delete means the selection.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => host.tell('activate', id)}
      onAuxClick={({ button }) => button === MIDDLE_BUTTON && host.tell('close', id)}
    >
      <span className="ui-clip">{name}</span>
      {folder && <small className="ui-clip"> {folder}</small>}
      {dirty && <span className="file-tab-dirty" />}
      <CloseMark name={name} onClose={() => host.tell('close', id)} />
    </div>
  );
}
