import { useId, type ReactNode } from 'react';
import { FRAME_CAPS } from '../../shared/commands';
import { INTERFACE_SCALES, type ViewPreferences } from '../../shared/preferences';
import { useApp } from '../store/app';
import { setPreferences, usePreferences } from '../store/preferences';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/select';
import { changeSetting } from './change';
import { Programs, SearchPaths } from './places';
import './preferences.css';

const optionsOf = <Id extends string>(labels: Record<Id, string>) =>
  (Object.keys(labels) as Id[]).map((id) => ({ id, label: labels[id] }));

const THEMES = optionsOf({ dark: 'Dark', light: 'Light', system: 'As the system' });
const PRESETS = optionsOf({ viewer: 'Viewer', maya: 'Maya', blender: 'Blender', trackpad: 'Trackpad' });
const UNITS = optionsOf({
  file: 'Each file’s own',
  m: 'Metres',
  cm: 'Centimetres',
  mm: 'Millimetres',
  in: 'Inches',
  ft: 'Feet',
});
const GESTURES: Record<ViewPreferences['navigation'], string> = {
  viewer: 'Left orbits, right pans, the wheel zooms.',
  maya: 'With Alt: left orbits, middle pans, right zooms.',
  blender: 'Middle orbits; with Shift it pans, with Ctrl it zooms.',
  trackpad: 'Two fingers orbit, or with Shift pan. Pinch to zoom.',
};
const NO_CAP = 0;

/** The usual choices, and the present one even if it is none of them. */
const including = (present: number, usual: number[]) => [...new Set([...usual, present])].sort((a, b) => a - b);

const close = () => useApp.setState({ preferencesOpen: false });

export default function PreferencesDialog() {
  const { theme, navigation, unit, frameCap = NO_CAP } = usePreferences();
  const scale = useApp(({ settings }) => settings.scale);
  const done = (
    <Button primary onPress={close}>
      Done
    </Button>
  );
  return (
    <Dialog title="Preferences" actions={done} onClose={close}>
      <div className="preferences">
        <Section title="Appearance">
          <Choice label="Theme" value={theme} options={THEMES} onChange={(theme) => setPreferences({ theme })} />
          <Choice
            label="Interface scale"
            value={scale}
            options={including(scale, INTERFACE_SCALES).map((id) => ({ id, label: `${id}%` }))}
            onChange={(percent) => changeSetting({ kind: 'scale', percent })}
          />
          <Choice
            label="Units"
            hint="For showing and typing. No file is converted."
            value={unit ?? 'file'}
            options={UNITS}
            onChange={(id) => setPreferences({ unit: id === 'file' ? undefined : id })}
          />
        </Section>
        <Section title="Viewport">
          <Choice
            label="Navigation"
            hint={GESTURES[navigation]}
            value={navigation}
            options={PRESETS}
            onChange={(navigation) => setPreferences({ navigation })}
          />
          <Choice
            label="Frame rate cap"
            hint="A lower rate saves power."
            value={frameCap}
            options={including(frameCap, [NO_CAP, ...FRAME_CAPS]).map((id) => ({
              id,
              label: id ? `${id} fps` : 'None',
            }))}
            onChange={(cap) => setPreferences({ frameCap: cap || undefined })}
          />
        </Section>
        <Section title="Search paths">
          <SearchPaths />
        </Section>
        <Section title="External editors">
          <Programs />
        </Section>
      </div>
    </Dialog>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h3 id={id}>{title}</h3>
      {children}
    </section>
  );
}

function Choice<Id extends string | number>({ hint, ...select }: Parameters<typeof Select<Id>>[0] & { hint?: string }) {
  return (
    <div className="preferences-line">
      <span>{select.label}</span>
      <Select {...select} />
      <span className="ui-dim">{hint}</span>
    </div>
  );
}
