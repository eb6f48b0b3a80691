import { ChevronDown, FolderOpen, FolderPlus, Library, LogOut, Users } from 'lucide-react';
import { fileName } from '../../shared/collada/uri';
import { Button } from '../ui/button';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { JoinDialog } from './dialogs/join';
import { ask, attempt, showDialog, useLibrary } from './store';

export const SETUP = {
  make: { label: 'Make a Library…', icon: FolderPlus, run: () => attempt(ask('make', null)) },
  join: { label: 'Join a Library…', icon: Users, run: () => showDialog(<JoinDialog />) },
  open: { label: 'Open a Working Folder…', icon: FolderOpen, run: () => attempt(ask('openFolder', null)) },
};

/** Names the working folder, and leads to the others. */
export function LibraryMenu() {
  const { folder, known = [] } = useLibrary(({ state }) => state) ?? {};
  if (!folder) return null;
  const trigger = (
    <Button aria-label={`Working folder: ${folder.name}`}>
      <Library size={13} /> <span className="ui-clip">{folder.name}</span> <ChevronDown size={12} />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {known
        .filter((root) => root !== folder.root)
        .map((root) => (
          <MenuItem
            key={root}
            label={fileName(root)}
            icon={Library}
            onAction={() => void attempt(ask('switchTo', root))}
          />
        ))}
      {Object.values(SETUP).map(({ label, icon, run }) => (
        <MenuItem key={label} label={label} icon={icon} onAction={() => void run()} />
      ))}
      <MenuSeparator />
      <MenuItem label="Forget This Working Folder" icon={LogOut} onAction={() => void attempt(ask('forget', null))} />
    </Menu>
  );
}
