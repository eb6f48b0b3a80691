import { Search, X } from 'lucide-react';
import { SearchField as AriaSearchField, Button, Input, type SearchFieldProps } from 'react-aria-components';
import './field.css';

/** `label` is the accessible name and the placeholder. Escape clears the field. */
export function SearchField({ label, ...props }: { label: string } & Omit<SearchFieldProps, 'className' | 'children'>) {
  return (
    <AriaSearchField {...props} className="ui-field ui-search" aria-label={label}>
      <Search size={12} />
      <Input placeholder={label} spellCheck={false} />
      <Button>
        <X size={12} />
      </Button>
    </AriaSearchField>
  );
}
