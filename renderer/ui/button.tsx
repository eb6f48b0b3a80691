import type { LucideIcon } from 'lucide-react';
import { Button as AriaButton, ToggleButton, type ButtonProps } from 'react-aria-components';
import './button.css';
import { Tooltip } from './tooltip';

export function Button({ primary, ...props }: Omit<ButtonProps, 'className'> & { primary?: boolean }) {
  return <AriaButton {...props} className={primary ? 'ui-button primary' : 'ui-button'} />;
}

interface IconButtonProps {
  icon: LucideIcon;
  /** The accessible name, and the tooltip. */
  label: string;
  shortcut?: string;
  /** Makes it a toggle. */
  isSelected?: boolean;
  isDisabled?: boolean;
  onPress?: () => void;
}

export function IconButton({ icon: Icon, label, shortcut, isSelected, ...rest }: IconButtonProps) {
  const props = { ...rest, className: 'ui-icon-button', 'aria-label': label, children: <Icon size={14} /> };
  return (
    <Tooltip label={label} shortcut={shortcut}>
      {isSelected === undefined ? <AriaButton {...props} /> : <ToggleButton {...props} isSelected={isSelected} />}
    </Tooltip>
  );
}
