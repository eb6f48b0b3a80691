import { Button } from '../ui/button';
import { actionOf, canRun, run, type ActionId } from './actions';
import type { Target } from './use-asked';

/** A button for each of the first `most` of these actions that can run. The first is the main one. */
export function ActionButtons({ ids, target, most = Infinity }: { ids: ActionId[]; target: Target; most?: number }) {
  return ids
    .filter((id) => canRun(id, target))
    .slice(0, most)
    .map((id, at) => {
      const { label, icon: Icon } = actionOf(id);
      return (
        <Button key={at} primary={!at} onPress={() => run(id, target)}>
          <Icon size={13} /> {label}
        </Button>
      );
    });
}
