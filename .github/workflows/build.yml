name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --no-install-recommends assimp-utils imagemagick libxml2-utils postgresql xvfb
          # Ubuntu keeps user namespaces, and so Chromium's sandbox, from programs that no package installed.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        run: |
          brew install postgresql@17
          echo "$(brew --prefix postgresql@17)/bin" >> "$GITHUB_PATH"
      - if: runner.os == 'Windows'
        run: echo "$PGBIN" >> "$GITHUB_PATH"
      - run: npm ci
      - if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck && npm run imports
      - run: npm test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ matrix.os }}
          path: test-results

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, targets: tar.gz deb AppImage }
          - { os: windows-2025, targets: nsis }
          - { os: macos-15, targets: dmg }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # Named targets fail where a download does; unnamed ones are skipped.
      - run: npm run package -- ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: daedal-${{ runner.os }}
          path: |
            dist/daedal-*
            !dist/*.blockmap
          if-no-files-found: error

      - name: Unpack the AppImage
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --no-install-recommends shared-mime-info xvfb
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          cd "$RUNNER_TEMP"
          "$GITHUB_WORKSPACE"/dist/*.AppImage --appimage-extract > /dev/null
          echo "LAUNCHER=$RUNNER_TEMP/squashfs-root/resources/bin/daedal" >> "$GITHUB_ENV"
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/daedal-*.exe).FullName -Wait -ArgumentList '/S', "/D=$env:RUNNER_TEMP\Daedal"
          "LAUNCHER=$env:RUNNER_TEMP\Daedal\resources\bin\daedal.cmd" >> $env:GITHUB_ENV
      - name: Copy the app from the dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Daedal.app" "$RUNNER_TEMP/Daedal.app"
          echo "LAUNCHER=$RUNNER_TEMP/Daedal.app/Contents/Resources/bin/daedal" >> "$GITHUB_ENV"
      - name: Test what was installed
        run: DAEDAL_INSTALLED="$LAUNCHER" npm run test:install
      - name: Test the other ways to install
        run: npm run test:install
