import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import { decodeImage } from '../../textures/decode-image';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { ask, closeDialog } from '../store';
import './dialogs.css';

export interface Shown {
  hash: string;
  label: string;
}

/** One image, or an older one and a newer with a line between them that is dragged. */
export function ImagesDialog({ title, images }: { title: string; images: Shown[] }) {
  const [wipe, setWipe] = useState(50);
  const [notes, setNotes] = useState<Record<string, string>>({});
  const isPair = images.length > 1;
  return (
    <Dialog title={title} onClose={closeDialog} actions={<Button onPress={closeDialog}>Close</Button>}>
      <div className="library-wipe">
        {images.map(({ hash, label }, at) => (
          <div
            key={label}
            style={isPair ? { clipPath: at ? `inset(0 0 0 ${wipe}%)` : `inset(0 ${100 - wipe}% 0 0)` } : {}}
          >
            <Picture hash={hash} label={label} onKnown={(note) => setNotes((all) => ({ ...all, [label]: note }))} />
          </div>
        ))}
        {isPair && (
          <>
            <hr style={{ left: `${wipe}%` }} />
            <input
              type="range"
              aria-label="Wipe"
              autoFocus
              value={wipe}
              onChange={({ target }) => setWipe(target.valueAsNumber)}
            />
          </>
        )}
      </div>
      <p className="library-captions">
        {images.map(({ label }) => (
          <span key={label}>
            {label} <span className="ui-dim">{notes[label]}</span>
          </span>
        ))}
      </p>
    </Dialog>
  );
}

export function Picture({ hash, label, onKnown }: Shown & { onKnown: (note: string) => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const tell = useRef(onKnown);
  useEffect(() => {
    ask('picture', hash)
      .then(decodeImage)
      .then(
        (bitmap) => {
          const { width, height } = bitmap;
          if (canvas.current)
            Object.assign(canvas.current, { width, height }).getContext('2d')?.drawImage(bitmap, 0, 0);
          bitmap.close();
          tell.current(`${width} × ${height}`);
        },
        (error) => tell.current(`cannot be shown: ${messageOf(error)}`),
      );
  }, [hash]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}
