import { app, Menu, nativeTheme } from 'electron';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { EditorWindow } from './editor-window';
import { resource } from './paths';
import { servePages } from './scheme';

const handedOver = v.object({ files: v.array(v.string()) });

/** Runs the app as the editor. A second start hands its files to the first, so that no file is open twice. */
export async function startEditor(): Promise<void> {
  const files = filesInArguments();
  if (!app.requestSingleInstanceLock({ files })) return app.quit();

  Menu.setApplicationMenu(null);
  const editor = app.whenReady().then(() => {
    nativeTheme.themeSource = 'dark';
    app.setAboutPanelOptions({
      applicationName: app.name,
      applicationVersion: app.getVersion(),
      iconPath: resource('icon.png'),
    });
    servePages();
    return new EditorWindow();
  });
  app.on('second-instance', async (_event, _argv, _folder, data) => {
    if (v.is(handedOver, data)) (await editor).open(data.files);
    (await editor).raise();
  });
  app.on('open-file', async (event, path) => {
    event.preventDefault();
    (await editor).open([path]);
  });
  app.on('window-all-closed', () => app.quit());
  (await editor).open(files);
}

function filesInArguments(): string[] {
  const words = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  // Unless it is packaged, the first is the app itself.
  return words.slice(process.defaultApp ? 1 : 0).map((word) => resolve(word));
}
