import { X } from 'lucide-react';

/** For the pointer alone. A tab may hold no control, and Delete closes the one that has the focus. */
export function CloseMark({ name, onClose }: { name: string; onClose(): void }) {
  return (
    <span
      className="ui-icon-button close-mark"
      title={`Close ${name}`}
      aria-hidden
      // The dock leaves a press alone if it is marked so.
      onPointerDownCapture={(event) => event.preventDefault()}
      onClick={(event) => {
        event.stopPropagation();
        onClose();
      }}
    >
      <X size={13} />
    </span>
  );
}
