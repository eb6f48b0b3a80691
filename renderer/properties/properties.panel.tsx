import { ArrowLeft, Lock, TriangleAlert, Users } from 'lucide-react';
import { useCallback } from 'react';
import { fileName } from '../../shared/collada/uri';
import type { Details, Field as FieldData, Section as SectionData } from '../../shared/inspect/types';
import { offerAccess } from '../references/access';
import { TechniqueSections, TransparencySection } from '../shaders/sections';
import { useSessionState, type Session, type SessionState } from '../store/session';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { OwnerBadge } from '../ui/origin-badges';
import { Panel } from '../ui/panel';
import { useAnswer } from '../ui/use-answer';
import { counted } from '../ui/words';
import type { Editor } from './editor';
import { Field, Text } from './fields';
import { Fold } from './fold';
import { SelectionPlace, useSelectedNodes } from './place';
import './properties.css';
import { SelectionSlots } from './selection-slots';
import { XmlView } from './xml-view';

function subjectOf(session: Session, { inspected, selection, workspace }: SessionState) {
  const active = selection.at(-1);
  return inspected ?? (active === undefined ? undefined : session.scene.at(active)?.node.key) ?? workspace?.document;
}

const leaveInspected = (session: Session) => session.store.setState({ inspected: undefined });

export default function Properties({ session }: { session: Session }) {
  const key = useSessionState(session, (state) => subjectOf(session, state));
  const ask = useCallback(() => session.workspace.call('inspect', key ?? 0), [session, key]);
  const { value: details, error, refresh } = useAnswer(session, key === undefined ? undefined : ask);

  const editor: Editor | undefined = details && {
    session,
    subject: details.key,
    isReadOnly: details.readOnly,
    apply: (edit) => session.edit(edit).then(refresh),
  };
  return (
    <Panel label="Properties">
      {error !== undefined && (
        <Empty icon={TriangleAlert} title="Nothing to show">
          <p>{error}</p>
          <Button onPress={() => leaveInspected(session)}>Show the selection</Button>
        </Empty>
      )}
      {details && editor && <Sheet key={details.key} details={details} editor={editor} />}
    </Panel>
  );
}

function Sheet({ details, editor }: { details: Details; editor: Editor }) {
  const { file, line, xml, sections } = details;
  const isInspected = useSessionState(editor.session, (state) => state.inspected !== undefined);
  const nodes = useSelectedNodes(editor.session);
  const isOfSeveral = (section: SectionData) => !isInspected && nodes.length > 1 && section.title === 'Transform';
  return (
    <>
      <Heading details={details} editor={editor} />
      <div className="properties-body">
        <TechniqueSections editor={editor} />
        {sections
          .map((section, index) =>
            isOfSeveral(section) ? (
              <SelectionPlace key="place" session={editor.session} nodes={nodes} />
            ) : (
              <Section key={index} section={section} details={details} editor={editor} />
            ),
          )
          .toSpliced(1, 0, ...(isInspected ? [] : [<SelectionSlots key="selection" session={editor.session} />]))}
        <TransparencySection editor={editor} />
        <Fold
          title="XML"
          aside={<span className="properties-place ui-clip" title={file}>{`${fileName(file)}:${line}`}</span>}
        >
          <XmlView xml={xml} line={line} />
        </Fold>
      </div>
    </>
  );
}

function Heading({ details, editor }: { details: Details; editor: Editor }) {
  const { session } = editor;
  const { key, kind, name, owner, renamable, readOnly, file } = details;
  const isInspected = useSessionState(session, (state) => state.inspected !== undefined);
  const selected = useSessionState(session, (state) => state.selection.length);
  return (
    <div className="properties-heading">
      <div>
        {isInspected && (
          <IconButton
            icon={ArrowLeft}
            label={`Back to the ${selected ? 'selection' : 'document'}`}
            onPress={() => leaveInspected(session)}
          />
        )}
        <span className="properties-kind ui-clip">{kind}</span>
        {!isInspected && selected > 1 && (
          <Badge title="But for the transform and the selection’s materials, the fields change the active node alone">{`1 of ${selected} selected`}</Badge>
        )}
        {owner && <OwnerBadge owner={owner} />}
      </div>
      {renamable ? (
        <Text
          editor={editor}
          field={{ kind: 'text', label: 'Name', edit: { kind: 'rename', element: key, value: name } }}
        />
      ) : (
        <h2 className="ui-clip" title={name}>
          {name}
        </h2>
      )}
      {readOnly && (
        <p className="properties-notice" data-tone="info">
          <Lock size={12} />
          Read-only: this is in the referenced file {fileName(file)}.
          <Button onPress={() => offerAccess(session, key)}>Edit…</Button>
        </p>
      )}
    </div>
  );
}

/** Keeps a field's typing and drag with its element when the fields around it come and go. */
function identityOf(field: FieldData, index: number) {
  if ('channel' in field && field.channel) return `channel ${field.channel.name}`;
  return 'element' in field ? `element ${field.element} ${field.label}` : index;
}

function Section({ section, details, editor }: { section: SectionData; details: Details; editor: Editor }) {
  const { title, asset, users = 1, folded, fields } = section;
  const isReadOnly = asset?.readOnly ?? details.readOnly;
  const isEditable = !isReadOnly && fields.some(({ kind }) => kind !== 'fact' && kind !== 'texture');
  const ordinal = details.sections.filter((other) => other.title === title).indexOf(section);
  const own = { ...editor, isReadOnly, subject: asset?.key ?? details.key };
  const aside = (
    <>
      {asset && (
        <button
          className="properties-link ui-clip"
          title={`Inspect ${asset.name}`}
          onClick={() => editor.session.store.setState({ inspected: asset.key })}
        >
          {asset.name}
        </button>
      )}
      {asset?.owner && asset.owner !== details.owner && <OwnerBadge owner={asset.owner} />}
      {isReadOnly && !details.readOnly && (
        <Badge icon={Lock} tone="info" title="Read-only: it is in a referenced file" />
      )}
    </>
  );
  return (
    <Fold title={title} ordinal={ordinal} startsFolded={folded} aside={aside}>
      {users > 1 && !fields.some(({ kind }) => kind === 'sharing') && (
        <p className="properties-notice" data-tone={isEditable ? 'warning' : undefined}>
          <Users size={12} />
          {counted(users, 'user')}
          {isEditable && ': an edit changes them all.'}
        </p>
      )}
      {fields.map((field, index) => (
        <Field key={identityOf(field, index)} field={field} editor={own} />
      ))}
    </Fold>
  );
}
