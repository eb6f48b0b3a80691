import { X } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';

interface ChipsProps {
  /** As in "tag". */
  noun: string;
  values: string[];
  textOf?: (value: string) => string;
  onPress?: (value: string) => void;
  /** Absent for a reader. */
  onChange?: (value: string, isThere: boolean) => void;
}

/** A few values, each of which can be followed and removed, and a field that adds one with Enter. */
export function Chips({ noun, values, textOf = (value) => value, onPress, onChange }: ChipsProps) {
  const [typed, setTyped] = useState('');
  return (
    <div className="library-chips">
      {values.map((value) => (
        <span key={value} className="library-chip" title={value}>
          <Button className="ui-clip" onPress={() => onPress?.(value)}>
            {textOf(value)}
          </Button>
          {onChange && (
            <Button aria-label={`Remove the ${noun} ${value}`} onPress={() => onChange(value, false)}>
              <X size={10} />
            </Button>
          )}
        </span>
      ))}
      {onChange && (
        <span className="ui-field">
          <input
            aria-label={`Add a ${noun}`}
            placeholder={`Add a ${noun}`}
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onKeyDown={({ key, nativeEvent }) => {
              if (key !== 'Enter' || nativeEvent.isComposing || !typed.trim()) return;
              onChange(typed.trim(), true);
              setTyped('');
            }}
          />
        </span>
      )}
    </div>
  );
}
