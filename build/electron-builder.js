const MAKERS = 'The Daedal contributors';

/** The name is also Windows' key for the type, so it must be ours alone. */
const association = (ext, description, mimeType) => ({ ext, name: `Daedal.${ext}`, description, mimeType });

export default {
  appId: 'app.daedal.editor',
  copyright: MAKERS,
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  publish: null,
  icon: 'resources/icon.png',
  extraMetadata: { main: 'bin/packaged.mjs', desktopName: 'daedal.desktop', author: { name: MAKERS } },
  // Everything is bundled into out/, and none of it is native.
  files: ['out', 'bin/packaged.mjs', '!node_modules', '!out/main/bytecode-*'],
  npmRebuild: false,
  extraResources: [
    { from: 'resources', to: '.', filter: ['**/*', '!**/__pycache__'] },
    { from: 'LICENSE', to: 'LICENSE' },
    { from: 'build/installer/daedal', to: 'bin/daedal' },
  ],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    // There are no cookies, and the key for them would cost a prompt from the system's key store.
    enableCookieEncryption: false,
    // Setting fuses breaks Electron's signature, and Apple silicon runs nothing without one.
    resetAdHocDarwinSignature: true,
  },
  fileAssociations: [
    association('dae', 'COLLADA model', 'model/vnd.collada+xml'),
    association('zae', 'COLLADA archive', 'model/vnd.collada+zip'),
    { ...association('kmz', 'KMZ archive', 'application/vnd.google-earth.kmz'), rank: 'Alternate' },
  ],
  // The older runtime needs libfuse2, and its desktop entry turns the sandbox off.
  toolsets: { appimage: '1.0.3' },

  linux: {
    target: ['tar.gz', 'deb', 'AppImage'],
    executableName: 'daedal',
    syncDesktopName: true,
    category: 'Graphics;3DGraphics',
    synopsis: 'Viewer and editor for COLLADA assets',
  },
  deb: {
    maintainer: MAKERS,
    packageCategory: 'graphics',
    depends: ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1', 'xdg-utils'],
    // For the key store, and for `daedal render` on a machine without a display.
    recommends: ['libsecret-1-0', 'xvfb'],
    afterInstall: 'build/installer/postinst',
    afterRemove: 'build/installer/postrm',
  },

  win: {
    target: ['nsis'],
    extraResources: [{ from: 'build/installer', to: 'bin', filter: ['daedal.cmd', 'path.ps1'] }],
  },
  nsis: { include: 'build/installer/installer.nsh' },

  mac: { target: ['dmg'], category: 'public.app-category.graphics-design' },
};
