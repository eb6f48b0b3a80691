import { lazy, Suspense } from 'react';
import type * as Inspect from '../../shared/inspect/types';
import { formatLengths } from '../../shared/lengths';
import { toDigits } from '../../shared/numbers';
import { usePreferences } from '../store/preferences';
import { KeyButton } from '../timeline/key-button';
import { Button } from '../ui/button';
import { ColorField } from '../ui/color-field';
import { gestureAt, scaled } from '../ui/gesture';
import { NumberField } from '../ui/number-field';
import { Select } from '../ui/select';
import { TextField } from '../ui/text-field';
import { Channel, EmptyChannel, type ChannelContent } from './channel';
import { useNumbers, usePending, type Editor } from './editor';
import { Labelled } from './labelled';
import { NumberRows } from './number-rows';
import { useAlone } from './overriding';
import { Place } from './place';
import { Sharing } from './sharing';
import { Slot } from './slot';
import { Texture } from './texture';

type Props<Field> = { field: Field; editor: Editor };

const ImageInspector = lazy(() => import('../materials/image-inspector'));

export function Field({ field, editor }: Props<Inspect.Field>) {
  const channel = 'channel' in field ? field.channel : undefined;
  const isAlone = useAlone(editor.session, channel?.material);
  if (!channel) return <Content field={field} editor={editor} />;
  // An override lies in the material, wherever its effect is.
  const isOwn = (isAlone || channel.isOverridden) && !editor.session.scene.get('material', channel.material)?.reference;
  const own = { ...editor, isReadOnly: editor.isReadOnly && !isOwn };
  return (
    <Channel field={field as ChannelContent} channel={channel} editor={own}>
      <Content field={field} editor={own} />
    </Channel>
  );
}

function Content({ field, editor }: Props<Inspect.Field>) {
  switch (field.kind) {
    case 'fact':
      return <Fact field={field} editor={editor} />;
    case 'numbers':
      return field.rows ? <NumberRows field={field} editor={editor} /> : <Numbers field={field} editor={editor} />;
    case 'place':
      return (
        <Place session={editor.session} nodes={[editor.subject]} meter={field.meter} isReadOnly={editor.isReadOnly} />
      );
    case 'color':
      return <Color field={field} editor={editor} />;
    case 'text':
      return (
        <Labelled label={field.label}>
          <Text field={field} editor={editor} />
        </Labelled>
      );
    case 'texture':
      return (
        <Texture field={field} session={editor.session}>
          {field.settings?.map((setting, at) => (
            <Field key={at} field={setting} editor={editor} />
          ))}
        </Texture>
      );
    case 'empty':
      return <EmptyChannel field={field} editor={editor} />;
    case 'sharing':
      return <Sharing field={field} editor={editor} />;
    case 'image':
      return (
        <Suspense>
          <ImageInspector session={editor.session} image={field.image} />
        </Suspense>
      );
    case 'action':
      return (
        <Button isDisabled={editor.isReadOnly} onPress={() => void editor.apply(field.edit)}>
          {field.label}
        </Button>
      );
    case 'slot':
      return <Slot field={field} editor={editor} />;
  }
}

function Fact({ field: { label, value: written, metres, link }, editor }: Props<Inspect.Fact>) {
  const unit = usePreferences((preferences) => preferences.unit);
  const value = metres && unit ? formatLengths(metres, unit) : written;
  return (
    <Labelled label={label}>
      {link === undefined ? (
        <span className="properties-fact">{value}</span>
      ) : (
        <button
          className="properties-fact properties-link"
          onClick={() => editor.session.store.setState({ inspected: link })}
        >
          {value}
        </button>
      )}
    </Labelled>
  );
}

/** The step of a field with an angle is in degrees, which is far too much for the axes beside it. */
const AXIS_STEP = 0.01;

function Numbers({ field, editor }: Props<Inspect.NumbersField>) {
  const { label, labels, units, columns, step, min, max, scale = 1 } = field;
  const { values, gesture, isAnimatable } = useNumbers(editor, field);
  const nameOf = (at: number) => {
    if (values.length === 1) return label;
    const place = values.length > columns ? `row ${Math.floor(at / columns) + 1} column ${(at % columns) + 1}` : at + 1;
    return `${label} ${labels?.[at] || place}`;
  };
  return (
    <Labelled
      label={label}
      isWide={columns > 2}
      aside={
        isAnimatable && (
          <KeyButton session={editor.session} element={field.element} label={label} unwritten={field.unwritten?.edit} />
        )
      }
    >
      <div className="properties-numbers" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
        {values.map((value, at) => (
          <NumberField
            key={at}
            {...scaled(gestureAt(gesture, values, at), scale)}
            {...{ min, max }}
            value={scale === 1 ? value : toDigits(value * scale, 6)}
            step={units?.includes('°') && !units[at] ? AXIS_STEP : step}
            label={nameOf(at)}
            prefix={labels?.[at]}
            unit={units?.[at]}
            isReadOnly={editor.isReadOnly}
          />
        ))}
      </div>
    </Labelled>
  );
}

function Color({ field, editor }: Props<Inspect.ColorField>) {
  const { values, gesture, isAnimatable } = useNumbers(editor, field);
  return (
    <Labelled
      label={field.label}
      aside={isAnimatable && <KeyButton session={editor.session} element={field.element} label={field.label} />}
    >
      <ColorField {...gesture} label={field.label} values={values} isReadOnly={editor.isReadOnly} />
    </Labelled>
  );
}

export function Text({ field: { label, edit, options, labels }, editor }: Props<Inspect.TextField>) {
  const { apply } = editor;
  // No override can hold a setting, and the artist has chosen to leave the effect alone.
  const isAlone = useAlone(editor.session, edit.kind === 'setMaterial' ? edit.material : undefined);
  const isReadOnly = editor.isReadOnly || isAlone;
  const pending = usePending(edit.value);
  const commit = (value: string) => void pending.showUntil(value, apply({ ...edit, value }));
  if (!options) return <TextField label={label} value={pending.value} isReadOnly={isReadOnly} onCommit={commit} />;
  // What the file holds is shown even when it is none of the allowed values.
  const choices = [...new Set([...options, edit.value])]
    .filter(Boolean)
    .map((id) => ({ id, label: labels?.[id] ?? id }));
  return <Select label={label} value={pending.value} options={choices} isDisabled={isReadOnly} onChange={commit} />;
}
