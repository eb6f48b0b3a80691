import { Button } from 'react-aria-components';
import type { Item } from '../../../shared/ipc/library';
import { fileNameOf } from '../../../shared/library/paths';
import { Badge } from '../../ui/badge';
import { Marks } from '../marks';
import { reveal } from '../store';
import { Thumbnail } from '../thumbnail';
import { pathOf } from '../use-asked';
import type { About } from './about';

const MOST_SHOWN = 200;

export function Links({ details: { uses, usedBy, groups } }: About) {
  return (
    <>
      <Linked title="Uses" items={uses} none="No other file." />
      <Linked title="Used by" items={usedBy} none="No other file." />
      {groups.map(({ name, members }) => (
        <section key={name} aria-label={`Group ${name}`}>
          <h3>Group: {name}</h3>
          {members.map(({ path, part }) => (
            <Button key={path} className="library-link" onPress={() => reveal(path)}>
              <span className="ui-clip" title={path}>
                {fileNameOf(path)}
              </span>
              <Badge>{part}</Badge>
            </Button>
          ))}
        </section>
      ))}
    </>
  );
}

function Linked({ title, items, none }: { title: string; items: Item[]; none: string }) {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {items.slice(0, MOST_SHOWN).map((item) => {
        const path = pathOf(item);
        return (
          <Button key={path} className="library-link" isDisabled={!item.asset} onPress={() => reveal(path)}>
            <Thumbnail path={path} hash={item.thumbnail} />
            <span className="ui-clip" title={path}>
              {path}
            </span>
            <Marks status={item} />
          </Button>
        );
      })}
      {items.length > MOST_SHOWN && (
        <p className="ui-dim">And {(items.length - MOST_SHOWN).toLocaleString('en')} more.</p>
      )}
      {!items.length && <p className="ui-dim">{none}</p>}
    </section>
  );
}
