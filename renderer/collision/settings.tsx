import { RotateCcw, WandSparkles } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { useStore } from 'zustand';
import { halfSizes, isRadial, NO_MARGINS, pulled, type Primitive } from '../../shared/collision/margins';
import { KDOP_PRESETS } from '../../shared/collision/recipe';
import { NUMBERS, numbersOf, rangeOf, type NumberSetting } from '../../shared/collision/settings';
import type { Triangles } from '../../shared/collision/shape';
import { toDigits } from '../../shared/numbers';
import { emptyBox, encloseAsIs } from '../../shared/scene/bounds';
import { subtract } from '../../shared/scene/matrix';
import { Labelled } from '../properties/labelled';
import { Button, IconButton } from '../ui/button';
import type { Gesture } from '../ui/gesture';
import { NumberField } from '../ui/number-field';
import { tidy } from '../ui/numbers';
import { Select } from '../ui/select';
import { Slider } from '../ui/slider';
import type { Collider } from './collider';
import type { Draft } from './draft';
import type { KdopStyle } from './hulls';

const PRESETS = KDOP_PRESETS.map((id) => ({
  id,
  label: id === 'custom' ? 'Custom' : Number(id) ? `${id} planes` : `Fixed ${id.toUpperCase()} axis`,
}));

const STYLES: { id: KdopStyle; label: string }[] = [
  { id: 'planes', label: 'Planes' },
  { id: 'triangles', label: 'Triangles' },
  { id: 'directions', label: 'Directions' },
];

/** The settings of the draft's type. */
export function Settings({ collider, draft }: { collider: Collider; draft: Draft }) {
  const { node, triangles } = useStore(draft.store);
  const kdopStyle = useStore(collider.store, (state) => state.kdopStyle);
  const { recipe } = node;
  const { primitive } = draft;
  return (
    <>
      {recipe.type === 'kdop' && (
        <Labelled label="Preset">
          <Select label="Preset" value={recipe.preset} options={PRESETS} onChange={(preset) => draft.set({ preset })} />
        </Labelled>
      )}
      {numbersOf(recipe).map((name) => (
        <Setting key={`${recipe.type} ${name}`} draft={draft} name={name} triangles={triangles} />
      ))}
      {recipe.type === 'kdop' && (
        <Labelled label="Show as">
          <div className="collision-pair">
            <Select
              label="Show as"
              value={kdopStyle}
              options={STYLES}
              onChange={(style) => collider.store.setState({ kdopStyle: style })}
            />
            <Button isDisabled={!triangles} onPress={() => draft.findBestRotation()}>
              <WandSparkles size={12} />
              Best Rotation
            </Button>
          </div>
        </Labelled>
      )}
      {primitive && <Size draft={draft} shape={primitive} />}
    </>
  );
}

/** Every preview is a real change of the draft, so a cancel has to put the first value back. */
function useLiveGesture(value: number, set: (value: number) => void): Gesture<number> {
  const before = useRef<number>(undefined);
  const end = (last: number | undefined) => {
    before.current = undefined;
    if (last !== undefined) set(last);
  };
  return {
    onPreview(next) {
      before.current ??= value;
      set(next);
    },
    onCommit: end,
    onCancel: () => end(before.current),
  };
}

function Setting({ draft, name, triangles }: { draft: Draft; name: NumberSetting; triangles?: Triangles }) {
  const { recipe } = draft.node;
  const value = (recipe as unknown as Record<NumberSetting, number>)[name];
  const gesture = useLiveGesture(value, (next) => draft.set({ [name]: next }));
  const range = rangeOf(recipe.type, name);
  const reach = useMemo(
    () => (name === 'shrink' && triangles ? shrinkTrack(triangles, range.max) : {}),
    [name, triangles, range.max],
  );
  return (
    <Labelled label={NUMBERS[name].label}>
      <Slider {...NUMBERS[name]} {...range} {...reach} {...gesture} value={value} />
    </Labelled>
  );
}

/** Nothing is left of a hull that shrinks by half its thickness, so the track ends there. */
function shrinkTrack({ positions }: Triangles, most: number) {
  const box = emptyBox();
  encloseAsIs(box, positions);
  const half = Math.min(most, ...subtract(box.max, box.min).map((size) => size / 2));
  const step = Math.min(0.01, 10 ** Math.floor(Math.log10(half / 50)));
  return half > 1e-5 ? { step, trackMax: tidy(half, step) } : {};
}

function Size({ draft, shape }: { draft: Draft; shape: Primitive }) {
  const names = {
    box: ['X', 'Y', 'Z'],
    sphere: ['Radius'],
    capsule: ['Radius', 'Length'],
    cylinder: ['Radius', 'Length'],
  };
  return (
    <Labelled label="Size (m)">
      <div className="collision-sizes">
        {names[shape.kind].map((name, axis) => (
          <SizeField key={name} {...{ draft, shape, name, axis }} />
        ))}
        <IconButton
          icon={RotateCcw}
          label="Reset Size"
          isDisabled={!draft.node.margins}
          onPress={() => draft.change({ margins: undefined })}
        />
      </div>
    </Labelled>
  );
}

function SizeField({ draft, shape, name, axis }: { draft: Draft; shape: Primitive; name: string; axis: number }) {
  const sides = isRadial(shape, 2 * axis) ? [2 * axis] : [2 * axis, 2 * axis + 1];
  const sizeOf = (each: Primitive) => sides.length * halfSizes(each)[axis];
  const value = toDigits(sizeOf(shape), 6);
  const gesture = useLiveGesture(value, (next) => {
    const by = (next - sizeOf(draft.primitive ?? shape)) / sides.length;
    const margins = sides.reduce((sum, side) => pulled(shape, sum, side, by), [...(draft.node.margins ?? NO_MARGINS)]);
    draft.change({ margins });
  });
  const step = Math.max(...halfSizes(shape), 1e-3) / 100;
  return (
    <NumberField
      label={shape.kind === 'box' ? `Size ${name}` : name}
      prefix={name[0]}
      min={0}
      {...{ value, step }}
      {...gesture}
    />
  );
}
