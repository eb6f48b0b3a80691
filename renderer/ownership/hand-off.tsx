import { useCallback, useId, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { OwnedAsset, Owners } from '../../shared/ownership/listing';
import { inList } from '../../shared/ownership/question';
import { DAEDAL, KNOWN_TOOLS } from '../../shared/ownership/tools';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { Button } from '../ui/button';
import { useAnswer } from '../ui/use-answer';
import { counted } from '../ui/words';

/** The foot of the Ownership panel: the history of the chosen asset, and what can be done with it. */
export function HandOff({ session, owners, selected }: { session: Session; owners: Owners; selected: OwnedAsset[] }) {
  const [tool, setTool] = useState('');
  const toolList = useId();
  if (!selected.length) return <Summary session={session} owners={owners} />;
  const elements = selected.map(({ key }) => key);
  const transfer = (to: string) => void session.edit({ kind: 'transfer', elements, to });
  const [{ formerOwner }] = selected;
  const giveBack = selected.every((asset) => asset.formerOwner === formerOwner) ? formerOwner : undefined;
  const extract = () =>
    session.workspace
      .call('extractForOwner', elements)
      .catch((error) => session.store.setState({ error: messageOf(error) }));
  return (
    <section className="ownership-foot" aria-label="Chosen assets">
      <strong className="ui-clip">
        {selected.length > 1 ? counted(selected.length, 'asset') : (selected[0].usedBy ?? selected[0].name)}
      </strong>
      {selected.length === 1 && <History session={session} asset={elements[0]} />}
      <div className="ownership-actions">
        {selected.some(({ owner }) => owner !== DAEDAL) && <Button onPress={() => transfer(DAEDAL)}>Take</Button>}
        {giveBack && <Button onPress={() => transfer(giveBack)}>Give Back to {giveBack}</Button>}
        {selected.some((asset) => asset.formerOwner) && <Button onPress={() => void extract()}>Extract…</Button>}
      </div>
      <form className="ownership-actions" onSubmit={(event) => (event.preventDefault(), transfer(tool))}>
        <label className="ui-field">
          <input
            aria-label="New owner"
            placeholder="Another tool"
            spellCheck={false}
            list={toolList}
            value={tool}
            onChange={(event) => setTool(event.target.value)}
          />
        </label>
        <datalist id={toolList}>
          {KNOWN_TOOLS.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Button type="submit" isDisabled={!tool.trim()}>
          Hand Over
        </Button>
      </form>
    </section>
  );
}

function History({ session, asset }: { session: Session; asset: Key }) {
  const { value } = useAnswer(
    session,
    useCallback(() => session.workspace.call('history', asset), [session, asset]),
  );
  if (!value) return null;
  const { steps, source, changes } = value;
  return (
    <>
      <ol aria-label="History">
        {steps.map(({ tool, author, comment }, at) => (
          <li key={at}>
            <div className="ui-clip" title={tool}>
              {tool}
            </div>
            <div className="ui-dim">{[comment?.replace(/\.$/, ''), author].filter(Boolean).join(' · ')}</div>
          </li>
        ))}
      </ol>
      {source && <p className="ui-dim">Embedded from {source}.</p>}
      {changes.length > 0 && <p className="ui-dim">Changed here: {changes.join(', ')}.</p>}
    </>
  );
}

function Summary({ session, owners: { deleted } }: { session: Session; owners: Owners }) {
  const { value } = useAnswer(
    session,
    useCallback(() => session.workspace.call('safekeeping', null), [session]),
  );
  return (
    <section className="ownership-foot">
      <p className="ui-dim">An update replaces only what the exporting tool owns. Choose assets to hand them over.</p>
      {deleted.length > 0 && <p className="ui-dim">Deleted here, and left out of updates: {inList(deleted)}.</p>}
      {value?.failure && <p role="alert">{value.failure}</p>}
    </section>
  );
}
