import * as v from 'valibot';
import { refuse } from '../../../shared/errors';
import type { Login, Report, SetupChannels } from '../../../shared/ipc/library';
import { NoKeyStore } from '../admin/key-store';
import { logIn } from '../admin/login';
import { downloadPackage, outdatedDaedal } from '../admin/tools';
import { approve, forget } from '../approved';
import { isPostgres, withoutPassword } from '../database/connect';
import { NotAdmitted } from '../database/failures';
import { initFolder, workingFolderOf } from '../working-folder';
import { WRONG_LOGIN } from './connection';
import { text } from './schemas';
import type { Feature } from './service';

const login = { password: v.optional(text), remembers: v.optional(v.boolean()) };

async function remember(address: string, { password, remembers }: Login): Promise<Report> {
  if (!password || !remembers) return [];
  try {
    await logIn(address, password);
    return [];
  } catch (error) {
    if (error instanceof NoKeyStore) return ['You are logged in until this window closes.', error.message];
    throw error;
  }
}

export const setup: Feature<SetupChannels> = {
  schemas: {
    make: v.null(),
    openFolder: v.null(),
    choose: v.picklist(['file', 'folder']),
    join: v.object({ url: v.optional(text), ...login }),
    switchTo: text,
    forget: v.null(),
    connect: v.object(login),
    outdated: v.null(),
    downloadDaedal: v.null(),
    refresh: v.null(),
  },
  handlers(service) {
    const { host } = service;
    const chosen: { file?: string; folder?: string } = {};
    const chooseFolder = (title: string) => host.call('choosePath', { purpose: 'folder', title });
    const folderAt = (path: string) =>
      workingFolderOf(path) ?? refuse(`${path} is no working folder. Make a library there, or join one.`);

    async function init(root: string, address?: string, password?: string): Promise<void> {
      const { folder, library } = await initFolder(root, address, { password }).catch((error: unknown) => {
        if (!(error instanceof NotAdmitted)) throw error;
        return refuse(password ? WRONG_LOGIN : 'The server asks for a password.');
      });
      await library.close();
      await approve(folder);
      service.show(folder, password);
    }

    return {
      async make() {
        const root = await chooseFolder('Choose the folder for the new library');
        // One that is a working folder already may name a library that the user has not approved.
        const known = root && workingFolderOf(root);
        if (known) service.show(known);
        else if (root) await init(root);
      },
      async openFolder() {
        const root = await chooseFolder('Open a working folder');
        if (root) service.show(folderAt(root));
      },
      async choose(what) {
        const path = await (what === 'folder'
          ? chooseFolder('Choose the folder for your copy of the files')
          : host.call('choosePath', { purpose: 'open', title: 'Choose the library’s file' }));
        return (chosen[what] = path ?? chosen[what]) ?? null;
      },
      async join({ url, password, remembers }) {
        if (url !== undefined && !isPostgres(url)) refuse('Write the address as postgres://user@host:5432/database.');
        const address = url ?? chosen.file ?? refuse('Choose the library’s file.');
        const root = chosen.folder ?? refuse('Choose a working folder.');
        const shown = withoutPassword(address);
        const typed = password || (url && decodeURIComponent(new URL(url).password));
        await init(root, shown, typed || undefined);
        return remember(shown, { password: typed, remembers });
      },
      switchTo: (root) => service.show(service.known().includes(root) ? folderAt(root) : refuse(`${root} is gone.`)),
      async forget() {
        await forget(service.current.folder.root);
        service.drop();
        service.follow(null);
      },
      async connect(login) {
        const connection = service.current;
        await approve(connection.folder);
        await connection.connect(login.password);
        return connection.link === 'open' ? remember(connection.folder.address, login) : [];
      },
      async outdated() {
        const outdated = await outdatedDaedal(service.desk.library.db);
        return outdated ? { warning: outdated.warning, offer: outdated.offer?.name } : null;
      },
      async downloadDaedal() {
        const { db } = service.desk.library;
        const offer = (await outdatedDaedal(db))?.offer ?? refuse('No package for this system is posted.');
        const folder = await chooseFolder(`Download ${offer.name} to`);
        if (!folder) return [];
        const file = await service.job('Downloading', () => downloadPackage(db, offer, folder));
        return [`Wrote ${file}, and checked its SHA-256.`, 'Install it as you would any package.'];
      },
      refresh: () => service.changed(),
    };
  },
};
