import { useEffect, useState } from 'react';

/** Files dropped anywhere in the window open. Drags that start inside it, such as a swatch's, are left alone. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      handle: (data: DataTransfer, event: DragEvent) => void,
    ) =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event.dataTransfer, event);
        },
        { capture: true, signal: listening.signal },
      );
    onFiles('dragenter', () => setOver(true));
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', (_, { relatedTarget }) => setOver(relatedTarget !== null));
    onFiles('drop', ({ files }) => {
      setOver(false);
      window.daedal.openDropped([...files]);
    });
    return () => listening.abort();
  }, []);
  return isOver && <div className="drop-zone">Drop to open, each file in a tab of its own</div>;
}
