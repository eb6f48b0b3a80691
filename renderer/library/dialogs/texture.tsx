import { useState } from 'react';
import { fileNameOf } from '../../../shared/library/paths';
import { channelLabel } from '../../../shared/materials/channels';
import type { Key } from '../../../shared/xml/key';
import { MaterialPicker } from '../../materials/material-picker';
import { materialsUnder } from '../../materials/usage';
import type { Session } from '../../store/session';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Select } from '../../ui/select';
import { closeDialog } from '../store';
import { applyTexture, mainChannelOf } from '../texture-drag';

const CHANNELS = [
  { id: 'main', label: 'Colour' },
  ...['bump', 'specular', 'emission', 'ambient', 'reflective', 'transparent'].map((id) => ({
    id,
    label: channelLabel(id),
  })),
];

/** What a drag onto a material does, for the keyboard, and for any channel. */
export function TextureDialog({ path, session }: { path: string; session: Session }) {
  const [channel, setChannel] = useState('main');
  const { inspected, selection } = session.store.getState();
  const [underSelection] = materialsUnder(session.scene, selection);
  function pick(material: Key) {
    closeDialog();
    const main = mainChannelOf(session.scene.get('material', material));
    void applyTexture(path, { material, channel: channel === 'main' ? main : channel });
  }
  return (
    <Dialog
      title={`Put ${fileNameOf(path)} on a material`}
      onClose={closeDialog}
      actions={<Button onPress={closeDialog}>Cancel</Button>}
    >
      <div className="library-line">
        <span>Channel</span>
        <Select label="Channel" value={channel} options={CHANNELS} onChange={setChannel} />
      </div>
      <div className="materials-picker">
        <MaterialPicker session={session} current={inspected ?? underSelection} onPick={pick} />
      </div>
    </Dialog>
  );
}
