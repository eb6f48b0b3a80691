import { GitCompareArrows, History as Restore } from 'lucide-react';
import { useState } from 'react';
import { hasModelName } from '../../../shared/formats/extensions';
import { hasImageName } from '../../../shared/formats/image-file';
import type { Version } from '../../../shared/ipc/library';
import { Badge } from '../../ui/badge';
import { Button, IconButton } from '../../ui/button';
import { may } from '../actions';
import { ImagesDialog } from '../dialogs/images';
import { ask, attempt, showDialog } from '../store';
import { Thumbnail } from '../thumbnail';
import { when } from '../words';
import type { About } from './about';

const AT_A_TIME = 50;

export function History({ item, asset, details: { history } }: About) {
  const [most, setMost] = useState(AT_A_TIME);
  const { path, hash: latest } = asset;

  function comparer({ revision, hash }: Version): (() => void) | undefined {
    if (!hash || !latest) return undefined;
    if (hasModelName(asset.path))
      return hash === latest && item.local !== 'modified' && !item.isCheckedOut
        ? undefined
        : () => void attempt(ask('compare', { path, revision }));
    if (!hasImageName(path) || hash === latest) return undefined;
    const images = [
      { hash, label: `Revision ${revision}` },
      { hash: latest, label: `Revision ${asset.revision}` },
    ];
    return () => showDialog(<ImagesDialog title={path} images={images} />);
  }

  return (
    <>
      <ol className="library-history" aria-label="Revisions">
        {history.slice(0, most).map((version) => {
          const { revision, action, author, time, comment, hash } = version;
          const compare = comparer(version);
          return (
            <li key={revision}>
              <Thumbnail path={version.path} hash={version.thumbnail} />
              <div>
                <div>
                  <strong>#{revision}</strong> <span className="ui-clip">{author}</span>
                  {action !== 'edited' && <Badge title={version.path}>{action}</Badge>}
                  {revision === asset.released && <Badge tone="info">in game</Badge>}
                  <span className="library-gap" />
                  {compare && (
                    <IconButton icon={GitCompareArrows} label={`Compare with revision ${revision}`} onPress={compare} />
                  )}
                  {hash && latest && hash !== latest && may('artist') && (
                    <IconButton
                      icon={Restore}
                      label={`Restore revision ${revision}`}
                      onPress={() => void attempt(ask('restore', { path, revision }))}
                    />
                  )}
                </div>
                <p>{comment}</p>
                <small className="ui-dim" title={version.place}>
                  {when(time)}
                </small>
              </div>
            </li>
          );
        })}
      </ol>
      {history.length > most && <Button onPress={() => setMost(most + AT_A_TIME)}>Show Older</Button>}
    </>
  );
}
