import { app, Menu } from 'electron';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import * as v from 'valibot';
import { Desk } from './desk';
import { resource } from './paths';
import { servePages } from './scheme';

/** As URLs, which are ASCII. The zero bytes of wider text break the message, and both starts then open a window. */
const handedOver = v.object({ urls: v.string() });

/** Runs the app as the editor. A second start hands its files to the first, so that no file is open twice. */
export async function startEditor(): Promise<void> {
  const files = filesInArguments();
  const urls = files.map((file) => pathToFileURL(file).href).join(' ');
  if (!app.requestSingleInstanceLock({ urls })) return app.quit();

  Menu.setApplicationMenu(null);
  const desk = app.whenReady().then(() => {
    app.setAboutPanelOptions({
      applicationName: app.name,
      applicationVersion: app.getVersion(),
      iconPath: resource('icon.png'),
    });
    servePages();
    return new Desk();
  });
  app.on('second-instance', async (_event, _argv, _folder, data) => {
    if (v.is(handedOver, data)) (await desk).front.open((data.urls.match(/\S+/g) ?? []).map(pathOf));
    (await desk).front.raise();
  });
  app.on('open-file', async (event, path) => {
    event.preventDefault();
    (await desk).front.open([path]);
  });
  app.on('window-all-closed', () => app.quit());
  const { front, tabs } = await desk;
  for (const aside of tabs.journals.setDamagedAside())
    front.page.showError(`A journal of unsaved work is damaged, and cannot be brought back. It is kept as ${aside}.`);
  // A file that has a journal had unsaved changes when Daedal last ended.
  front.open([...tabs.journals.list(), ...files]);
}

function filesInArguments(): string[] {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  // Unless it is packaged, the first is the app itself.
  return words.slice(process.defaultApp ? 1 : 0).map(pathOf);
}

/** A file manager may give a URL. One that names no local file stays as it is, and fails to open with a message. */
function pathOf(word: string): string {
  try {
    return word.startsWith('file://') ? fileURLToPath(word) : resolve(word);
  } catch {
    return resolve(word);
  }
}
