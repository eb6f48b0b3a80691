import { Autocomplete, Dialog, Menu, MenuItem, Modal, ModalOverlay, useFilter } from 'react-aria-components';
import { COMMANDS } from '../../shared/commands';
import { useApp } from '../store/app';
import '../ui/overlay.css';
import { SearchField } from '../ui/search-field';
import { present, runCommand } from './commands';
import './palette.css';
import { spell } from './shortcuts';

const close = () => useApp.setState({ paletteOpen: false });

/**
 * The focus stays in the search field, but a list that scrolls must be able to take it. Autocomplete would not steer
 * a list that could from the start.
 */
const letTakeFocus = (list: HTMLElement | null) =>
  void requestAnimationFrame(() => list?.setAttribute('tabindex', '0'));

export function Palette() {
  const { contains } = useFilter({ sensitivity: 'base' });
  const commands = COMMANDS.map((command) => ({ ...command, ...present(command) })).filter(
    ({ id, enabled }) => enabled && id !== 'palette',
  );
  const run = (id: string) => {
    close();
    // After the focus is back where it was, because the command may move it on.
    requestAnimationFrame(() => setTimeout(() => void runCommand(id)));
  };
  return (
    <ModalOverlay className="palette-overlay" isOpen isDismissable onOpenChange={close}>
      <Modal className="palette">
        <Dialog aria-label="Command palette">
          <Autocomplete filter={(text, typed) => typed.split(' ').every((word) => contains(text, word))}>
            <SearchField label="Search commands" autoFocus />
            <Menu
              ref={letTakeFocus}
              className="ui-options"
              aria-label="Commands"
              items={commands}
              onAction={(id) => run(String(id))}
              renderEmptyState={() => <p>No command matches.</p>}
            >
              {({ label, menu, submenu = menu, shortcut }) => (
                <MenuItem className="ui-option" textValue={`${submenu} ${label}`}>
                  <span className="palette-menu ui-clip">{submenu}</span>
                  <span className="ui-clip">{label}</span>
                  {shortcut && <kbd>{spell(shortcut)}</kbd>}
                </MenuItem>
              )}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
