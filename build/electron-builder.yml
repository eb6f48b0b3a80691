appId: app.daedal.editor
directories:
  output: dist
files:
  - out
  - resources
icon: resources/icon.png
# Everything is bundled into out/, and none of it is native.
npmRebuild: false
linux:
  target: dir
  category: Graphics
