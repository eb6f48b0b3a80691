import { useState, type ComponentProps, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';

interface DraftInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'onBlur' | 'onKeyDown'> {
  value: string;
  /** Stands in for the value while the field is not being edited. */
  summary?: string;
  accepts?: (text: string) => boolean;
  /** The text after the up (1) or down (-1) arrow. */
  stepped?: (text: string, direction: number, event: KeyboardEvent) => string;
  /** Called only with accepted text that differs from the value. */
  onCommit: (text: string) => void;
  onLeave?: () => void;
}

/** Keeps typing to itself until Enter or a move of the focus commits it. Escape drops it. */
export function DraftInput({ value, summary, accepts, stepped, onCommit, onLeave, ...props }: DraftInputProps) {
  const [draft, setDraft] = useState<string>();
  const [isFocused, setFocused] = useState(false);
  const [isRefused, setRefused] = useState(false);
  const isAccepted = draft === undefined || (accepts?.(draft) ?? true);

  function type(text: string | undefined) {
    setDraft(text);
    setRefused(false);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { key, currentTarget: input } = event;
    if (event.nativeEvent.isComposing) return;
    if ((key === 'Enter' || key === 'Tab') && !isAccepted) setRefused(true);
    else if (key === 'Enter' || key === 'Escape') {
      if (key === 'Escape') flushSync(() => type(undefined));
      // Out of the field, the next key is a shortcut again.
      input.parentElement?.closest<HTMLElement>('[role=tree], [role=dialog]')?.focus();
      input.blur();
    } else if (stepped && !props.readOnly && (key === 'ArrowUp' || key === 'ArrowDown')) {
      type(stepped(draft ?? value, key === 'ArrowUp' ? 1 : -1, event));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <input
      {...props}
      spellCheck={false}
      aria-invalid={isRefused}
      value={draft ?? (isFocused ? value : (summary ?? value))}
      onChange={(event) => type(event.target.value)}
      onKeyDown={onKeyDown}
      onFocus={({ target }) => {
        setFocused(true);
        // Writing the value clears the selection, so it is written here, ahead of React.
        target.value = draft ?? value;
        target.select();
      }}
      onBlur={({ target }) => {
        // The field is still the active one when it is the window that lost the focus.
        if (document.activeElement === target) return;
        setFocused(false);
        type(undefined);
        if (draft !== undefined && draft !== value && isAccepted) onCommit(draft);
        onLeave?.();
      }}
    />
  );
}
