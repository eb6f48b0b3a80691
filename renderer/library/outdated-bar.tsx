import { Download, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton } from '../ui/button';
import { ask, attempt } from './store';
import { useAsked } from './use-asked';

/** Warns that the studio expects a newer Daedal, and offers the package that an admin has posted. */
export function OutdatedBar() {
  const { warning, offer } = useAsked('outdated', null).value ?? {};
  const [dismissed, setDismissed] = useState<string>();
  if (!warning || warning === dismissed) return null;
  return (
    <section className="library-bar" aria-label="Newer Daedal" data-tone="info">
      <TriangleAlert size={14} />
      <span role="status">{warning}</span>
      {offer && (
        <Button onPress={() => void attempt(ask('downloadDaedal', null))}>
          <Download size={13} /> Download {offer}…
        </Button>
      )}
      <span className="library-gap" />
      <IconButton icon={X} label="Dismiss" onPress={() => setDismissed(warning)} />
    </section>
  );
}
