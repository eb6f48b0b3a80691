const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const packages = (...names) => `node_modules/(@types/)?(${names.join('|')})/`;

module.exports = {
  forbidden: [
    // An `import type` is erased, so it closes no cycle.
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved', {}, { couldNotResolve: true, pathNot: '[?]url' }),
    forbid('shared-stands-alone', { path: '^shared/' }, { path: '^(electron|renderer)/' }),
    forbid('shared-has-no-interface', { path: '^shared/' }, { path: packages('react', 'react-dom', 'zustand') }),
    forbid('renderer-not-to-electron', { path: '^renderer/' }, { path: '^electron/' }),
    forbid('electron-not-to-renderer', { path: '^electron/' }, { path: '^renderer/' }),
    forbid('node-only-in-electron', { path: '^(shared|renderer)/' }, { dependencyTypes: ['core'] }),
    forbid('electron-only-in-electron', { path: '^(shared|renderer)/' }, { path: packages('electron') }),
    forbid(
      'workspace-runs-under-node',
      { path: '^electron/(cli|files|library|workspace)/' },
      { path: packages('electron') },
    ),
    forbid('source-not-to-tests', {}, { path: '^(test|build)/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
