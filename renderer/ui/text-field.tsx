import { DraftInput } from './draft-input';
import './field.css';

interface TextFieldProps {
  /** The accessible name. */
  label: string;
  value: string;
  isReadOnly?: boolean;
  onCommit: (value: string) => void;
}

export function TextField({ label, value, isReadOnly, onCommit }: TextFieldProps) {
  return (
    <div className="ui-field" title={value}>
      <DraftInput aria-label={label} value={value} readOnly={isReadOnly} onCommit={onCommit} />
    </div>
  );
}
