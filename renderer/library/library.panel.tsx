import { Suspense, useState } from 'react';
import { useApp } from '../store/app';
import { Panel } from '../ui/panel';
import { useOnScreen } from '../ui/use-on-screen';
import { Browser } from './entry';

export default function LibraryPanel() {
  const hasTabs = useApp(({ tabs }) => tabs.length > 0);
  const [isOnScreen, ref] = useOnScreen();
  const [wasSeen, setSeen] = useState(false);
  if (hasTabs && isOnScreen && !wasSeen) setSeen(true);
  return (
    <Panel label="Library" ref={ref}>
      <Suspense>{hasTabs && wasSeen && <Browser />}</Suspense>
    </Panel>
  );
}
