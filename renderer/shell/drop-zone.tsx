import { useEffect, useState } from 'react';
import { hasModelName } from '../../shared/formats/extensions';
import { hasImageName } from '../../shared/formats/image-file';
import type { DropIntent } from '../../shared/ipc/bridge';
import { activeSession, showError, useApp } from '../store/app';

const WORDS: Record<DropIntent, [what: string, otherwise: string]> = {
  open: ['Drop to open, each file in a tab of its own', 'Drop into the viewport to add to the scene instead'],
  library: ['Drop to add to the library', 'Drop elsewhere to open'],
  reference: ['Drop to add to the scene, as a reference', 'Hold Shift to import a copy. Drop elsewhere to open.'],
  import: ['Drop to import a copy into the scene', 'Release Shift to add a reference. Drop elsewhere to open.'],
};

const LIBRARY = '[data-takes-files]';

/** Where a drop joins the scene. Nothing can join an engine's own file. */
function sceneBox(): DOMRect | undefined {
  if (activeSession(useApp.getState())?.store.getState().workspace?.engine) return undefined;
  return document.querySelector('[data-panel=viewport]:not([inert])')?.getBoundingClientRect();
}

function intentOf({ clientX: x, clientY: y, shiftKey, target }: DragEvent): DropIntent {
  if (target instanceof Element && target.closest(LIBRARY)) return 'library';
  const box = sceneBox();
  if (!box || x < box.left || x > box.right || y < box.top || y > box.bottom) return 'open';
  return shiftKey ? 'import' : 'reference';
}

const isImage = ({ dataTransfer }: DragEvent) =>
  [...(dataTransfer?.items ?? [])].some(({ type }) => type.startsWith('image/'));

/** Names are told only at the drop, and the system knows no type for some images. */
const mayBeImage = ({ dataTransfer }: DragEvent) =>
  ![...(dataTransfer?.files ?? [])].some(({ name }) => hasModelName(name));

/** Files dropped into the viewport join the scene, and anywhere else they open. Drags that start in the window are left alone. */
export function DropZone() {
  const [intent, setIntent] = useState<DropIntent>();
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      handle: (event: DragEvent, data: DataTransfer) => void,
    ) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          if (event.target instanceof Element && event.target.closest('[data-takes-image]') && mayBeImage(event)) {
            return setIntent(undefined);
          }
          event.preventDefault();
          event.stopPropagation();
          handle(event, event.dataTransfer);
        },
        { capture: true, signal: listening.signal },
      );
    // An image is on its way to a channel, which this must not cover.
    const shown = (event: DragEvent) => (isImage(event) && intentOf(event) !== 'library' ? undefined : intentOf(event));
    onFiles('dragenter', (event) => setIntent(shown(event)));
    onFiles('dragover', (event) => setIntent(shown(event)));
    onFiles('dragleave', (event) => setIntent(event.relatedTarget ? shown(event) : undefined));
    onFiles('drop', (event, { files }) => {
      setIntent(undefined);
      if (intentOf(event) !== 'library' && files.length && [...files].every(({ name }) => hasImageName(name))) {
        return showError('Drop an image on a swatch in the Materials panel, or on a channel in Properties.');
      }
      window.daedal.openDropped([...files], intentOf(event));
    });
    return () => listening.abort();
  }, []);
  if (!intent) return null;
  const box = intent === 'library' ? document.querySelector(LIBRARY)?.getBoundingClientRect() : sceneBox();
  const [what, otherwise] = WORDS[intent];
  const place =
    box && intent !== 'open'
      ? { left: box.left + 8, top: box.top + 8, width: box.width - 16, height: box.height - 16 }
      : {};
  return (
    <div className="drop-zone" style={place}>
      {what}
      {box && <small>{otherwise}</small>}
    </div>
  );
}
