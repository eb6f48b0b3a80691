import { useEffect } from 'react';
import { useApp } from '../store/app';
import { FileBar } from './file-bar';
import './library.css';
import { OutdatedBar } from './outdated-bar';
import { ask, tell, useLibrary } from './store';
import { useAsked } from './use-asked';
import { Working } from './working';

const refresh = () => void (useLibrary.getState().state && ask('refresh', null).catch(() => {}));

/** What the library shows outside its panel: the active file's bar, the newest notice, and the dialogs. */
export default function Layer() {
  const dialog = useLibrary((page) => page.dialog);
  const presenting = useApp((app) => app.presenting);
  // Files change when one is saved here, and while another program has the focus.
  const saved = useApp(({ tabs }) => tabs.map(({ path, dirty, saving }) => (dirty || saving ? '' : path)).join());
  useEffect(refresh, [saved]);
  useEffect(() => {
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, []);
  const news = useAsked('notices', null).value?.find(({ isSeen }) => !isSeen)?.text;
  useEffect(() => tell(news ? [news] : []), [news]);
  return (
    <>
      {!presenting && <OutdatedBar />}
      {!presenting && <FileBar />}
      {dialog ?? (!presenting && <Working className="library-bar" />)}
    </>
  );
}
