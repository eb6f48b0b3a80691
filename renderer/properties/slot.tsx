import { ArrowRight, ChevronDown, TriangleAlert } from 'lucide-react';
import { useState, type DragEvent } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import type { SlotField } from '../../shared/inspect/types';
import type { Key } from '../../shared/xml/key';
import { MaterialPicker } from '../materials/material-picker';
import { Swatch } from '../materials/swatch';
import { MATERIAL_DRAG } from '../store/session';
import { IconButton } from '../ui/button';
import { useSceneItem } from '../ui/use-scene-item';
import type { Editor } from './editor';
import { Labelled } from './labelled';

/** The meshes of one node often use the same symbol, so with several the mesh is named too. */
function labelOf({ instance, symbol }: SlotField, { session: { scene }, subject }: Editor): string {
  const meshes = scene.get('node', subject)?.instances.filter((each) => each.kind === 'mesh') ?? [];
  const mesh = meshes.length > 1 ? scene.get('mesh', meshes.find(({ key }) => key === instance)?.target) : undefined;
  return `${mesh ? `${mesh.name} · ` : ''}${symbol || 'Default'}`;
}

export function Slot({ field, editor }: { field: SlotField; editor: Editor }) {
  const { session, apply, isReadOnly } = editor;
  const { instance, symbol, missing } = field;
  const material = useSceneItem(session, 'material', field.material);
  const [isOpen, setOpen] = useState(false);
  const [isTarget, setTarget] = useState(false);
  const label = labelOf(field, editor);
  const name = material?.name ?? (missing === undefined ? 'None' : `Missing: ${missing}`);
  const accepts = (event: DragEvent) => !isReadOnly && event.dataTransfer.types.includes(MATERIAL_DRAG);

  function bind(key: Key) {
    setOpen(false);
    if (key !== field.material) void apply({ kind: 'bind', instance, symbol: symbol || undefined, material: key });
  }

  return (
    <Labelled label={label}>
      <div
        className="properties-slot"
        data-drop={isTarget || undefined}
        onDragOver={(event) => {
          if (!accepts(event)) return;
          event.preventDefault();
          setTarget(true);
        }}
        onDragLeave={() => setTarget(false)}
        onDrop={(event) => {
          setTarget(false);
          if (!accepts(event)) return;
          event.preventDefault();
          bind(Number(event.dataTransfer.getData(MATERIAL_DRAG)));
        }}
      >
        <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
          <Button className="ui-field ui-chooser" aria-label={`Material of ${label}: ${name}`} isDisabled={isReadOnly}>
            {missing === undefined ? (
              <Swatch session={session} material={material?.key} size={18} />
            ) : (
              <TriangleAlert size={14} />
            )}
            <span className="ui-clip" title={name}>
              {name}
            </span>
            <ChevronDown size={12} />
          </Button>
          <Popover className="ui-popover" placement="bottom end" offset={2}>
            <Dialog className="materials-picker" aria-label={`Material of ${label}`}>
              <MaterialPicker session={session} current={field.material} onPick={bind} />
            </Dialog>
          </Popover>
        </DialogTrigger>
        <IconButton
          icon={ArrowRight}
          label={`Inspect ${material?.name ?? 'the material'}`}
          isDisabled={!material}
          onPress={() => session.store.setState({ inspected: field.material })}
        />
      </div>
    </Labelled>
  );
}
