import { Ban, EllipsisVertical, FolderOpen, Hash, Image as ImageIcon, Palette, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChannelSlot, ColorField, EmptyField, NumbersField, TextureField } from '../../shared/inspect/types';
import { reporting } from '../materials/actions';
import { useImageDrop } from '../materials/image-drop';
import { IconButton } from '../ui/button';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import type { Editor } from './editor';
import { Labelled } from './labelled';
import './material.css';
import { useAlone } from './overriding';

export type ChannelContent = ColorField | NumbersField | TextureField | EmptyField;

/** A channel starts with what changes the look least. */
const FIRST_VALUES: Record<string, number[]> = {
  diffuse: [0.7, 0.7, 0.7, 1],
  specular: [0.25, 0.25, 0.25, 1],
  transparent: [1, 1, 1, 1],
  shininess: [20],
  reflectivity: [0],
  transparency: [1],
  index_of_refraction: [1],
};

const firstValues = ({ name }: ChannelSlot) => FIRST_VALUES[name] ?? [0, 0, 0, 1];

function useChannel(channel: ChannelSlot, { session, apply }: Editor) {
  const alone = useAlone(session, channel.material);
  const target = { material: channel.material, channel: channel.name, alone };
  return {
    target,
    set: (content: { values?: number[]; image?: number; alone?: boolean }) =>
      apply({ kind: 'setChannel', ...target, ...content }),
    chooseFile: () => reporting(session, session.workspace.call('chooseTexture', target)),
  };
}

interface ChannelProps {
  field: ChannelContent;
  channel: ChannelSlot;
  editor: Editor;
  children: ReactNode;
}

/** Frames a channel's content: it takes a dropped image, and has a menu of what else the channel could hold. */
export function Channel({ field, channel, editor, children }: ChannelProps) {
  const { target } = useChannel(channel, editor);
  const drop = useImageDrop(channel.takes.includes('image') && !editor.isReadOnly ? target : undefined);
  const label = `${field.label} content`;
  return (
    <div className="properties-channel" data-overridden={channel.isOverridden || undefined} {...drop}>
      {children}
      <Menu
        aria-label={label}
        trigger={<IconButton icon={EllipsisVertical} label={label} isDisabled={editor.isReadOnly} />}
      >
        <Choices field={field} channel={channel} editor={editor} />
      </Menu>
    </div>
  );
}

function Choices({ field, channel, editor }: Omit<ChannelProps, 'children'>) {
  const { target, set, chooseFile } = useChannel(channel, editor);
  const { takes, isOverridden } = channel;
  const hasNumbers = field.kind === 'color' || field.kind === 'numbers';
  // An override can only put like in the place of like.
  const takesImage = takes.includes('image') && (!target.alone || field.kind === 'texture');
  const images = takesImage ? editor.session.scene.all('image').filter(({ state }) => state !== 'missing') : [];
  return (
    <>
      {isOverridden && <MenuItem label="Revert the Override" icon={Undo2} onAction={() => set({ alone: true })} />}
      {takes[0] !== 'image' && (
        <MenuItem
          label={takes[0] === 'color' ? 'Colour' : 'Number'}
          icon={takes[0] === 'color' ? Palette : Hash}
          isDisabled={hasNumbers || target.alone}
          onAction={() => set({ values: firstValues(channel) })}
        />
      )}
      {takes.includes('image') && (
        <MenuItem label="Image File…" icon={FolderOpen} isDisabled={!takesImage} onAction={chooseFile} />
      )}
      <MenuItem label="None" icon={Ban} isDisabled={field.kind === 'empty' || target.alone} onAction={() => set({})} />
      {images.length > 0 && <MenuSeparator />}
      {images.map(({ key, name }) => (
        <MenuItem key={key} label={name} icon={ImageIcon} onAction={() => set({ image: key })} />
      ))}
    </>
  );
}

export function EmptyChannel({ field: { label, channel }, editor }: { field: EmptyField; editor: Editor }) {
  const { target, set, chooseFile } = useChannel(channel, editor);
  const [first] = channel.takes;
  const words = { color: 'Add a colour, or drop an image', number: 'Add', image: 'Choose or drop an image' };
  const isLocked = editor.isReadOnly || target.alone;
  return (
    <Labelled label={label}>
      <button
        className="properties-empty ui-clip"
        disabled={isLocked}
        aria-label={`None: add ${label.toLowerCase()}`}
        title={isLocked ? undefined : words[first]}
        onClick={() => (first === 'image' ? chooseFile() : set({ values: firstValues(channel) }))}
      >
        None
      </button>
    </Labelled>
  );
}
