import type { ReactNode } from 'react';
import { STATES } from '../../../shared/library/types';
import { STATE_WORDS, VERDICTS, type MetadataChange } from '../../../shared/library/workflow';
import { Checkbox } from '../../ui/checkbox';
import { Select } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import { counted, inBytes } from '../../ui/words';
import { may } from '../actions';
import { ask, attempt, useLibrary } from '../store';
import { sentence, when } from '../words';
import type { About } from './about';
import { Chips } from './chips';

/** One asset shows its change. Of several, nothing else would tell that it was made. */
const changed = (paths: string[]) => () => (paths.length > 1 ? [`Changed ${counted(paths.length, 'asset')}.`] : []);
const change = (paths: string[], change: MetadataChange) =>
  void attempt(ask('changeMetadata', { paths, change }).then(changed(paths)));
const setTag = (paths: string[]) => (tag: string, isThere: boolean) =>
  change(paths, isThere ? { addTags: [tag] } : { removeTags: [tag] });
const setGroup = (paths: string[]) => (group: string, isMember: boolean) =>
  void attempt(ask('setGrouped', { paths, group, isMember }).then(changed(paths)));

export function Row({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Info({ asset, details: { metadata, facts } }: About) {
  const { id, path, type, size, revision, state, released, hash } = asset;
  const { author, copyright, placeholder, approval, tags, groups, bugs } = metadata;
  const [paths, isFixed] = [[path], !hash || !may('artist')];
  const unlessFixed = <Handler,>(handler: Handler) => (isFixed ? undefined : handler);
  const { triangles, image, owner, diagnostics = [] } = facts ?? {};
  const measures = [
    sentence(type),
    hash && inBytes(size),
    typeof triangles === 'number' && counted(triangles, 'triangle'),
    image && `${image.width} × ${image.height}`,
  ];
  return (
    <>
      <p>{measures.filter(Boolean).join(' · ')}</p>
      <dl>
        <Row name="Revision">{revision}</Row>
        {owner && <Row name="Tool">{owner}</Row>}
        <Row name="State">
          <Select
            label="State"
            value={state}
            isDisabled={isFixed}
            options={STATES.map((id) => ({ id, label: sentence(STATE_WORDS[id]) }))}
            onChange={(state) => void attempt(ask('setState', { paths, state }))}
          />
          <Checkbox
            label="Branched"
            title="The game keeps this revision while you rework the asset."
            isSelected={released !== null}
            isDisabled={isFixed}
            onChange={(isBranched) => void attempt(ask('setBranched', { paths, isBranched }))}
          />
          <Checkbox
            label="Placeholder"
            isSelected={placeholder}
            isDisabled={isFixed}
            onChange={(placeholder) => change(paths, { placeholder })}
          />
        </Row>
        <Row name="Approval">
          <Select
            label="Approval"
            value={approval?.verdict ?? 'pending'}
            isDisabled={isFixed || !may('lead')}
            options={VERDICTS.map((id) => ({ id, label: sentence(id) }))}
            onChange={(approval) => change(paths, { approval })}
          />
          {approval && (
            <small className="ui-dim">
              Revision {approval.revision}, by {approval.by}, {when(approval.time)}
            </small>
          )}
        </Row>
        <Row name="Tags">
          <Chips
            noun="tag"
            values={tags}
            onPress={(tag) => useLibrary.setState({ shelf: 'folder', folder: '', filters: { tags: [tag] } })}
            onChange={unlessFixed(setTag(paths))}
          />
        </Row>
        <Row name="Groups">
          <Chips
            noun="group"
            values={groups.map(({ group }) => group)}
            onPress={() => useLibrary.setState({ page: 'links' })}
            onChange={unlessFixed(setGroup(paths))}
          />
        </Row>
        <Row name="Author">
          <TextField
            label="Author"
            value={author}
            isReadOnly={isFixed}
            onCommit={(author) => change(paths, { author })}
          />
        </Row>
        <Row name="Copyright">
          <TextField
            label="Copyright"
            value={copyright}
            isReadOnly={isFixed}
            onCommit={(copyright) => change(paths, { copyright })}
          />
        </Row>
        <Row name="Bugs">
          <Chips
            noun="link"
            values={bugs}
            textOf={(link) => link.replace(/^\w+:\/\//, '')}
            onPress={(link) => void attempt(ask('openBug', { asset: id, link }))}
            onChange={unlessFixed((link: string, isThere: boolean) =>
              change(paths, isThere ? { addBugs: [link] } : { removeBugs: [link] }),
            )}
          />
        </Row>
      </dl>
      {diagnostics.length > 0 && (
        <>
          <h3>Problems</h3>
          <ul className="library-problems">
            {diagnostics.map(({ severity, message }, at) => (
              <li key={at} data-tone={severity}>
                <strong>{sentence(severity)}:</strong> {message}
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

export function ForMany({ paths }: { paths: string[] }) {
  return (
    <dl>
      <Row name="Tags">
        <Chips noun="tag" values={[]} onChange={setTag(paths)} />
      </Row>
      <Row name="Groups">
        <Chips noun="group" values={[]} onChange={setGroup(paths)} />
      </Row>
      <Row name="Author">
        <TextField label="Author of all" value="" onCommit={(author) => change(paths, { author })} />
      </Row>
      <Row name="Copyright">
        <TextField label="Copyright of all" value="" onCommit={(copyright) => change(paths, { copyright })} />
      </Row>
    </dl>
  );
}
