import { Check, ChevronDown } from 'lucide-react';
import { Select as AriaSelect, Button, ListBox, ListBoxItem, Popover, SelectValue } from 'react-aria-components';
import './field.css';
import './overlay.css';

interface SelectProps<Id> {
  /** The accessible name. */
  label: string;
  value: Id | undefined;
  options: readonly { id: Id; label: string }[];
  /** Shown while there is no value. */
  placeholder?: string;
  isDisabled?: boolean;
  onChange: (id: Id) => void;
}

export function Select<Id extends string | number>(props: SelectProps<Id>) {
  const { label, value, options, placeholder = '—', isDisabled, onChange } = props;
  return (
    <AriaSelect
      className="ui-select"
      aria-label={label}
      value={value ?? null}
      isDisabled={isDisabled}
      onChange={(id) => id !== null && onChange(id as Id)}
    >
      <Button className="ui-field ui-chooser">
        <SelectValue className="ui-clip">{({ selectedText }) => selectedText || placeholder}</SelectValue>
        <ChevronDown size={12} />
      </Button>
      <Popover className="ui-popover" offset={2}>
        <ListBox className="ui-options" items={options}>
          {(option) => (
            <ListBoxItem className="ui-option" textValue={option.label}>
              {({ isSelected }) => (
                <>
                  {isSelected ? <Check size={14} /> : <span className="ui-option-mark" />}
                  <span className="ui-clip">{option.label}</span>
                </>
              )}
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
