import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';

/** By title, so that a section stays as it was put while the selection changes. */
const useOpened = create<Partial<Record<string, boolean>>>(() => ({}));

interface FoldProps {
  title: string;
  /** Tells sections of one title apart. */
  ordinal?: number;
  startsFolded?: boolean;
  /** Stands at the right of the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Fold({ title, ordinal = 0, startsFolded, aside, children }: FoldProps) {
  const id = `${ordinal} ${title}`;
  const isOpen = useOpened((opened) => opened[id]) ?? !startsFolded;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <section className="properties-section" aria-label={title}>
      <header>
        <button aria-expanded={isOpen} onClick={() => useOpened.setState({ [id]: !isOpen })}>
          <Chevron size={12} />
          <span className="ui-clip">{title}</span>
        </button>
        {aside}
      </header>
      {isOpen && <div className="properties-fields">{children}</div>}
    </section>
  );
}
