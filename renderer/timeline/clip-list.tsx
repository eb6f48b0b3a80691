import { Check, ChevronDown, Download, Film, Plus, Scissors, Trash2, TriangleAlert } from 'lucide-react';
import { Button as AriaButton, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { useStore } from 'zustand';
import type { Clip } from '../../shared/scene/types';
import { Button, IconButton } from '../ui/button';
import { NumberField } from '../ui/number-field';
import { TextField } from '../ui/text-field';
import { counted } from '../ui/words';
import type { Timeline } from './state';

const EVERYTHING = 'All animation';

/** Chooses what plays, and keeps the file's clips. */
export function ClipList({ timeline }: { timeline: Timeline }) {
  const { session } = timeline;
  const { clips, clip, programme } = useStore(session.animator.store);
  const { unmatched, start, end } = programme;

  async function add() {
    const name = `Clip${clips.length + 1}`;
    const { status } = await session.edit({
      kind: 'addClip',
      name,
      start,
      end: end > start ? end : start + 1,
      like: clip?.reference ? undefined : clip?.key,
    });
    if (status === 'applied') session.animator.choose(session.animator.store.getState().clips.at(-1)?.key);
  }

  return (
    <DialogTrigger>
      <AriaButton
        className="ui-field ui-chooser timeline-clip-button"
        aria-label={`Clips: ${clip?.name ?? EVERYTHING}`}
      >
        {unmatched.length ? <TriangleAlert size={12} color="var(--warning)" /> : <Film size={12} />}
        <span className="ui-clip">{clip?.name ?? EVERYTHING}</span>
        <ChevronDown size={12} />
      </AriaButton>
      <Popover className="ui-popover" placement="top" offset={2}>
        <Dialog className="timeline-clips" aria-label="Clips">
          <div role="group" aria-label={EVERYTHING}>
            <IconButton
              icon={clip ? Film : Check}
              label="Play all animation"
              isSelected={!clip}
              onPress={() => session.animator.choose(undefined)}
            />
            <span>{EVERYTHING}</span>
          </div>
          {clips.map((each) => (
            <ClipRow key={each.key} timeline={timeline} clip={each} isChosen={each.key === clip?.key} />
          ))}
          <Button onPress={add}>
            <Plus size={12} /> New clip
          </Button>
          {unmatched.length > 0 && (
            <section aria-label="Unmatched channels">
              <strong>{counted(unmatched.length, 'channel')} found nothing to drive</strong>
              <p>{unmatched.map(({ address }) => address).join('\n')}</p>
            </section>
          )}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

function ClipRow({ timeline, clip, isChosen }: { timeline: Timeline; clip: Clip; isChosen: boolean }) {
  const { session, rate } = timeline;
  const { key, name } = clip;
  const isReadOnly = Boolean(clip.reference);
  const isBorrowed = clip.animations.some((each) => session.scene.get('animation', each)?.reference);
  const times = { start: clip.start, end: session.animator.endOf(clip) };
  return (
    <div role="group" aria-label={name}>
      <IconButton
        icon={isChosen ? Check : Film}
        label="Play this clip"
        isSelected={isChosen}
        onPress={() => session.animator.choose(key)}
      />
      <TextField
        label="Clip name"
        value={name}
        isReadOnly={isReadOnly}
        onCommit={(value) => session.edit({ kind: 'rename', element: key, value })}
      />
      {(['start', 'end'] as const).map((end) => (
        <NumberField
          key={end}
          label={`Clip ${end}`}
          prefix={end === 'start' ? 'From' : 'To'}
          value={Number((times[end] * rate).toFixed(2))}
          step={rate > 1 ? 0.25 : 0.01}
          isReadOnly={isReadOnly}
          onPreview={(value) => session.preview({ ...clip, [end]: value / rate })}
          onCommit={(value) => session.edit({ kind: 'changeClip', clip: key, [end]: value / rate })}
          onCancel={() => session.endPreview()}
        />
      ))}
      <IconButton
        icon={Scissors}
        label="Split at the playhead"
        isDisabled={isReadOnly}
        onPress={() => session.edit({ kind: 'splitClip', clip: key, time: session.playhead.time })}
      />
      <IconButton
        icon={Trash2}
        label="Delete the clip"
        isDisabled={isReadOnly}
        onPress={() => session.edit({ kind: 'removeClip', clip: key })}
      />
      {isBorrowed && !isReadOnly && (
        <IconButton
          icon={Download}
          label="Embed its animation"
          onPress={() => session.edit({ kind: 'embedAnimation', clip: key })}
        />
      )}
    </div>
  );
}
