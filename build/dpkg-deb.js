import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Builds the deb that electron-builder has described in arguments for fpm, which it would have to download. */
export function dpkgDeb(fpmArguments, { depends, recommends, level }) {
  const options = {};
  const root = mkdtempSync(join(tmpdir(), 'daedal-deb-'));
  try {
    for (const words = [...fpmArguments]; words.length;) {
      const word = words.shift();
      if (word.startsWith('--')) {
        options[word.slice(2)] = words.shift();
      } else {
        const split = word.lastIndexOf('=/');
        cpSync(word.slice(0, split), join(root, word.slice(split + 1)), { recursive: true });
      }
    }
    const control = {
      Package: options.name,
      Version: options.version,
      Architecture: options.architecture,
      Maintainer: options.maintainer,
      'Installed-Size': parseInt(execFileSync('du', ['-sk', root], { encoding: 'utf8' })),
      Depends: depends.join(', '),
      Recommends: recommends.join(', '),
      Section: options.category,
      Priority: options['deb-priority'],
      Description: options.description,
    };
    for (const [name, option] of Object.entries({ postinst: 'after-install', postrm: 'after-remove' })) {
      cpSync(options[option], join(root, 'DEBIAN', name));
      chmodSync(join(root, 'DEBIAN', name), 0o755);
    }
    const lines = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
    writeFileSync(join(root, 'DEBIAN', 'control'), lines.join(''));
    // Whatever the builder's umask, every user must be able to run it, and only root to change it.
    execFileSync('chmod', ['-R', 'go=rX', root]);
    const compression = level === undefined ? ['-Zxz'] : ['-Zgzip', `-z${level}`];
    execFileSync('dpkg-deb', ['--root-owner-group', ...compression, '--build', root, options.package]);
    return options.package;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
