import { Check } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { Empty } from '../ui/empty';
import { clamp } from '../ui/numbers';
import { SearchField } from '../ui/search-field';
import { VirtualList } from '../ui/virtual-list';
import { useMaterials } from './material-list';
import './materials.css';
import { Swatch } from './swatch';

const ROW = 26;
const ROWS_SHOWN = 10;

interface MaterialPickerProps {
  session: Session;
  current?: Key;
  onPick: (material: Key) => void;
}

/** Type to narrow the list, move with the arrows, and pick with Enter or a click. */
export function MaterialPicker({ session, current, onPick }: MaterialPickerProps) {
  const [query, setQuery] = useState('');
  const materials = useMaterials(session, query);
  const [pointed, setPointed] = useState(current);
  const cursor = Math.max(
    0,
    materials.findIndex(({ key }) => key === pointed),
  );
  const point = (index: number) => setPointed(materials[clamp(index, { min: 0, max: materials.length - 1 })].key);

  function onKeyDown(event: KeyboardEvent) {
    if (!materials.length) return;
    if (event.key === 'Enter') onPick(materials[cursor].key);
    else if (event.key === 'ArrowDown') point(cursor + 1);
    else if (event.key === 'ArrowUp') point(cursor - 1);
    else return;
    event.preventDefault();
  }

  return (
    <div onKeyDownCapture={onKeyDown}>
      <SearchField label="Find a material" value={query} onChange={setQuery} autoFocus />
      {!materials.length && (
        <Empty title={query ? 'No material matches' : 'The file has no materials'}>
          {query ? 'Try fewer letters.' : 'Make one in the Materials panel.'}
        </Empty>
      )}
      <VirtualList
        role="listbox"
        aria-label="Materials to choose from"
        style={{ height: ROW * Math.min(materials.length, ROWS_SHOWN) }}
        count={materials.length}
        rowHeight={ROW}
        cursor={cursor}
        reveal={cursor}
        onCursor={point}
      >
        {(index, cell) => {
          const { key, name } = materials[index];
          return (
            <div
              key={key}
              {...cell}
              role="option"
              className="ui-row"
              aria-selected={index === cursor}
              onClick={() => onPick(key)}
            >
              <Swatch session={session} material={key} size={20} />
              <span className="ui-clip">{name}</span>
              {key === current && <Check size={13} aria-hidden />}
            </div>
          );
        }}
      </VirtualList>
    </div>
  );
}
