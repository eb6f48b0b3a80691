import { X } from 'lucide-react';
import type { Overview } from '../../shared/ipc/library';
import { STATES, type State } from '../../shared/library/types';
import { STATE_WORDS } from '../../shared/library/workflow';
import { IconButton } from '../ui/button';
import { SearchField } from '../ui/search-field';
import { Select } from '../ui/select';
import { useLibrary, type Filters } from './store';
import { sentence } from './words';

const set = (change: Filters) => useLibrary.setState(({ filters }) => ({ filters: { ...filters, ...change } }));

const choices = (any: string, ids: readonly string[] = [], labelOf = (id: string) => id) => [
  { id: '', label: any },
  ...ids.map((id) => ({ id, label: labelOf(id) })),
];

export function FilterBar({ overview }: { overview?: Overview }) {
  const filters = useLibrary((page) => page.filters);
  const inside = (name: 'material' | 'node', label: string) => (
    <SearchField label={label} value={filters[name] ?? ''} onChange={(text) => set({ [name]: text || undefined })} />
  );
  const triangles = (name: 'minTriangles' | 'maxTriangles', label: string) => (
    <div className="ui-field">
      <input
        aria-label={label}
        placeholder={label}
        inputMode="numeric"
        maxLength={12}
        value={filters[name] ?? ''}
        onChange={({ target }) => {
          const digits = target.value.replace(/\D/g, '');
          set({ [name]: digits ? Number(digits) : undefined });
        }}
      />
    </div>
  );
  return (
    <div className="library-filters" role="group" aria-label="Filters">
      <Select
        label="Type"
        value={filters.type ?? ''}
        options={choices('Any type', overview?.types, sentence)}
        onChange={(type) => set({ type: type || undefined })}
      />
      <Select
        label="State"
        value={filters.state ?? ''}
        options={choices('Any state', STATES, (state) => sentence(STATE_WORDS[state as State]))}
        onChange={(state) => set({ state: (state || undefined) as State | undefined })}
      />
      <Select
        label="Tag"
        value={filters.tags?.[0] ?? ''}
        options={choices('Any tag', overview?.tags)}
        onChange={(tag) => set({ tags: tag ? [tag] : undefined })}
      />
      {inside('material', 'Material')}
      {inside('node', 'Node')}
      {triangles('minTriangles', 'Min. triangles')}
      {triangles('maxTriangles', 'Max. triangles')}
      <IconButton icon={X} label="Clear the filters" onPress={() => useLibrary.setState({ filters: {} })} />
    </div>
  );
}
