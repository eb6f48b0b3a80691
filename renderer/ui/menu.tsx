import { Check, type LucideIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuTrigger,
  Popover,
  type MenuItemProps,
  type MenuProps,
} from 'react-aria-components';
import './overlay.css';

export { Separator as MenuSeparator } from 'react-aria-components';

interface TriggerProps {
  trigger: ReactNode;
  onOpenChange?: (isOpen: boolean) => void;
}

/** A menu that `trigger`, a Button or an IconButton, opens. */
export function Menu({ trigger, onOpenChange, ...props }: TriggerProps & MenuProps<object>) {
  return (
    <MenuTrigger onOpenChange={onOpenChange}>
      {trigger}
      <Popover className="ui-popover" offset={2}>
        <AriaMenu {...props} className="ui-options" />
      </Popover>
    </MenuTrigger>
  );
}

interface ContextMenuProps {
  label: string;
  /** In the window's coordinates. */
  at: { x: number; y: number };
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function ContextMenu({ label, at, onClose, children }: ContextMenuProps) {
  const anchor = useRef(document.body);
  return (
    <Popover
      className="ui-popover ui-context-menu"
      isOpen
      onOpenChange={onClose}
      triggerRef={anchor}
      getTargetRect={() => new DOMRect(at.x, at.y)}
      placement="bottom start"
      offset={0}
      aria-label={label}
    >
      <AriaMenu className="ui-options" aria-label={label} autoFocus onClose={onClose}>
        {children}
      </AriaMenu>
    </Popover>
  );
}

type ItemProps = { label: string; icon?: LucideIcon; shortcut?: string } & Omit<MenuItemProps, 'children'>;

export function MenuItem({ label, icon: Icon, shortcut, ...props }: ItemProps) {
  return (
    <AriaMenuItem {...props} className="ui-option" textValue={label}>
      {({ isSelected }) => (
        <>
          {isSelected ? <Check size={14} /> : Icon ? <Icon size={14} /> : <span className="ui-option-mark" />}
          <span className="ui-clip">{label}</span>
          {shortcut && <kbd>{shortcut}</kbd>}
        </>
      )}
    </AriaMenuItem>
  );
}
