import { useState } from 'react';
import type { Figures, Trial } from '../../shared/ipc/pipeline';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';

const NAMES: Record<keyof Figures, string> = {
  triangles: 'Triangles',
  vertices: 'Vertices',
  drawCalls: 'Draw calls',
  bytes: 'Bytes',
};
const SIDES = ['Before', 'After'];

const change = (before: number, after: number) =>
  before === after || !before
    ? ''
    : (after / before - 1).toLocaleString('en', { style: 'percent', signDisplay: 'always' });

export function Comparison({ trial, pictures, isStale }: { trial: Trial; pictures: string[]; isStale: boolean }) {
  const { before, after, notes } = trial;
  const [isEnlarged, setEnlarged] = useState(false);
  const figures = pictures.map((url, at) => (
    <figure key={at}>
      <img src={url} alt={SIDES[at]} />
      <figcaption>{SIDES[at]}</figcaption>
    </figure>
  ));
  return (
    <section
      className="pipeline-comparison"
      aria-label="Before and after"
      data-stale={isStale || undefined}
      ref={reveal}
    >
      {isStale && <p className="ui-dim">The steps or the file have changed since this preview.</p>}
      <button className="pipeline-pictures" title="Enlarge the pictures" onClick={() => setEnlarged(true)}>
        {figures}
      </button>
      <table>
        <tbody>
          {(Object.keys(NAMES) as (keyof Figures)[]).map((name) => (
            <tr key={name}>
              <th scope="row">{NAMES[name]}</th>
              <td>{before[name].toLocaleString('en')}</td>
              <td>→ {after[name].toLocaleString('en')}</td>
              <td className="ui-dim">{change(before[name], after[name])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {notes.map((note, at) => (
        <p key={at}>{note}</p>
      ))}
      {isEnlarged && (
        <Dialog
          title="Before and after"
          actions={<Button onPress={() => setEnlarged(false)}>Close</Button>}
          onClose={() => setEnlarged(false)}
        >
          <div className="pipeline-pictures" data-large>
            {figures}
          </div>
        </Dialog>
      )}
    </section>
  );
}

/** Results come under the steps, which may fill the panel. */
export const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });
