import { CircleCheck, CircleX, Info, SearchX, TriangleAlert } from 'lucide-react';
import { useMemo, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import { useStore } from 'zustand';
import { fileName } from '../../shared/collada/uri';
import type { Diagnostic, Severity } from '../../shared/diagnostic';
import { jumpTo } from '../outliner/jump';
import { toggled } from '../outliner/placements';
import { useSessionState, type Session } from '../store/session';
import { Button } from '../ui/button';
import { Empty } from '../ui/empty';
import { Panel } from '../ui/panel';
import { matcher } from '../ui/search';
import { SearchField } from '../ui/search-field';
import { VirtualList } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { DestinationSelect } from './destination-select';
import './problems.css';
import { validatorOf } from './validator';

/** The gravest first. */
const SEVERITIES = ['error', 'warning', 'info'] as const;
const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };
const NOUNS = { error: 'error', warning: 'warning', info: 'note' };

const isSame = (a: Diagnostic, b?: Diagnostic) => a.element === b?.element && a.message === b?.message;

const placeOf = ({ file, line }: Diagnostic) => (line ? `${fileName(file)}:${line}` : fileName(file));

export default function Problems({ session }: { session: Session }) {
  const diagnostics = useSessionState(session, (state) => state.diagnostics);
  const isOpening = useSessionState(session, (state) => !state.opened);
  const isChecking = useStore(validatorOf(session), (state) => state.isBusy);
  const [query, setQuery] = useState('');
  const [muted, setMuted] = useState<ReadonlySet<Severity>>(new Set());
  const [current, setCurrent] = useState<Diagnostic>();

  const groups = useMemo(
    () => SEVERITIES.map((severity) => ({ severity, all: diagnostics.filter((each) => each.severity === severity) })),
    [diagnostics],
  );
  const shown = useMemo(() => {
    const matches = matcher(query);
    const audible = groups.flatMap(({ severity, all }) => (muted.has(severity) ? [] : all));
    return audible.filter((each) => matches(`${each.message} ${each.code} ${placeOf(each)}`));
  }, [groups, muted, query]);
  const cursor = shown.findIndex((each) => isSame(each, current));

  function go(index: number) {
    setCurrent(shown[index]);
    const { element } = shown[index];
    if (element !== undefined) void jumpTo(session, element);
  }

  function fixOne({ code, element, fix }: Diagnostic) {
    if (fix && element !== undefined) void session.edit({ kind: 'fix', problem: { code, element } });
  }

  const tools = (
    <>
      <SearchField label="Filter problems" value={query} onChange={setQuery} />
      {groups.map(({ severity, all }) => (
        <ToggleButton
          key={severity}
          className="problems-filter"
          aria-label={counted(all.length, NOUNS[severity])}
          isSelected={!muted.has(severity)}
          onChange={() => setMuted(toggled(muted, severity))}
        >
          <SeverityIcon severity={severity} />
          {all.length.toLocaleString('en')}
        </ToggleButton>
      ))}
      <div className="problems-tools" aria-busy={isChecking}>
        <DestinationSelect session={session} />
        <Button isDisabled={!diagnostics.some(({ fix }) => fix)} onPress={() => void session.edit({ kind: 'fix' })}>
          Fix all
        </Button>
      </div>
    </>
  );
  return (
    <Panel label="Problems" tools={tools}>
      {shown.length ? (
        <VirtualList
          role="listbox"
          aria-label="Problems"
          count={shown.length}
          cursor={cursor}
          reveal={current}
          onCursor={go}
          onKeyDown={({ key }) => key === 'Enter' && cursor >= 0 && fixOne(shown[cursor])}
        >
          {(index, cell) => {
            const { severity, message, code, file, fix } = shown[index];
            return (
              <div
                key={index}
                {...cell}
                role="option"
                className="ui-row problems-row"
                aria-selected={index === cursor}
                aria-description={fix && `Enter fixes it: ${fix}`}
                onClick={() => go(index)}
              >
                <SeverityIcon severity={severity} />
                <span className="ui-clip" title={`${message}\n${code}`}>
                  {message}
                </span>
                {/* For the pointer alone: an option may hold no control, and Enter does the same. */}
                {fix && (
                  <span
                    className="ui-button"
                    title={`${fix} (Enter)`}
                    aria-hidden
                    onClick={(event) => (event.stopPropagation(), fixOne(shown[index]))}
                  >
                    Fix
                  </span>
                )}
                <span className="problems-place ui-clip ui-dim" title={file}>
                  {placeOf(shown[index])}
                </span>
              </div>
            );
          }}
        </VirtualList>
      ) : diagnostics.length ? (
        <Empty icon={SearchX} title="No problem matches">
          Clear the filter, or switch a severity back on.
        </Empty>
      ) : (
        !isOpening && (
          <Empty icon={CircleCheck} title="No problems">
            Flaws in the file are listed here. Click one to go to its element.
          </Empty>
        )
      )}
    </Panel>
  );
}

function SeverityIcon({ severity }: { severity: Severity }) {
  const Icon = ICONS[severity];
  return <Icon size={13} className="problems-icon" data-tone={severity} role="img" aria-label={NOUNS[severity]} />;
}
