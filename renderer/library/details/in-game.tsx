import { Eye } from 'lucide-react';
import { useState } from 'react';
import { hasModelName } from '../../../shared/formats/extensions';
import { hasImageName } from '../../../shared/formats/image-file';
import { DEFAULT_PLATFORM } from '../../../shared/library/making';
import { fileNameOf } from '../../../shared/library/paths';
import { Button } from '../../ui/button';
import { Select } from '../../ui/select';
import { inBytes } from '../../ui/words';
import { ImagesDialog, Picture } from '../dialogs/images';
import { ask, attempt, showDialog } from '../store';
import { sentence, when } from '../words';
import type { About } from './about';
import { Row } from './info';

export function InGame({ asset, details: { products, history } }: About) {
  const [wanted, setWanted] = useState(DEFAULT_PLATFORM);
  const [note, setNote] = useState('');
  const product = products.find(({ platform }) => platform === wanted) ?? products.at(0);
  if (!product) return <p className="ui-dim">No in-game version has been made of this revision.</p>;
  const { platform, revision, steps, versions, files, notes, error, maker, time } = product;
  const main = files.at(0);
  const isImage = main && (hasImageName(main.path) || /\.ktx2$/i.test(main.path));
  const source = history.find((each) => each.revision === revision)?.hash;

  function preview() {
    if (!isImage) return void attempt(ask('openProduct', { asset: asset.id, platform }));
    const images = [...(source ? [{ hash: source, label: 'Source' }] : []), { hash: main.hash, label: 'In game' }];
    showDialog(<ImagesDialog title={main.path} images={images} />);
  }

  return (
    <>
      {error && (
        <p data-tone="error" className="library-broken">
          Revision {revision} is broken: {error}
        </p>
      )}
      {isImage && (
        <figure className="library-product">
          <Picture key={main.hash} hash={main.hash} label="The in-game version" onKnown={setNote} />
          <figcaption className="ui-dim">{note}</figcaption>
        </figure>
      )}
      {main && (isImage || hasModelName(main.path)) && (
        <Button onPress={preview}>
          <Eye size={13} /> {isImage ? 'Compare With the Source' : 'Preview in the Viewport'}
        </Button>
      )}
      <dl>
        {products.length > 1 && (
          <Row name="Platform">
            <Select
              label="Platform"
              value={platform}
              options={products.map(({ platform: id }) => ({ id, label: sentence(id) }))}
              onChange={setWanted}
            />
          </Row>
        )}
        <Row name="Made">
          Of revision {revision}, by {maker}, {when(time)}
        </Row>
        {files.length > 0 && (
          <Row name="Files">
            {files.map(({ path, size }) => (
              <div key={path} title={path}>
                {fileNameOf(path)} <span className="ui-dim">{inBytes(size)}</span>
              </div>
            ))}
          </Row>
        )}
        <Row name="Steps">
          {!steps.length && 'None'}
          {steps.map(({ step, options = {} }, at) => (
            <div key={at}>
              {step}{' '}
              <span className="ui-dim">
                {Object.entries(options)
                  .map(([name, value]) => `${name}=${value}`)
                  .join(' ')}
              </span>
            </div>
          ))}
        </Row>
        <Row name="Versions">
          {Object.entries(versions).map(([name, version]) => (
            <div key={name}>
              {name} <span className="ui-dim">{version}</span>
            </div>
          ))}
        </Row>
      </dl>
      {notes.map((text, at) => (
        <p key={at} className="ui-dim">
          {text}
        </p>
      ))}
    </>
  );
}
