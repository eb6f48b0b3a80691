import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { commandOf } from '../../shared/commands';
import { layoutCommand, layoutOf, LAYOUTS } from '../../shared/layouts';
import { usePreferences } from '../store/preferences';
import { Tooltip } from '../ui/tooltip';
import { runCommand } from './commands';
import './layout-switcher.css';
import { spell } from './shortcuts';

export function LayoutSwitcher() {
  const active = usePreferences(({ layouts }) => layoutOf(layouts.active).id);
  return (
    <ToggleButtonGroup className="layout-switcher" aria-label="Layout" selectedKeys={[active]} disallowEmptySelection>
      {LAYOUTS.map(({ id, title }) => {
        const command = layoutCommand(id);
        return (
          <Tooltip key={id} label={`${title} layout`} shortcut={spell(commandOf(command)?.shortcut ?? '')}>
            <ToggleButton id={id} onPress={() => void runCommand(command)}>
              {title}
            </ToggleButton>
          </Tooltip>
        );
      })}
    </ToggleButtonGroup>
  );
}
