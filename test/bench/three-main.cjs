const { app, BrowserWindow } = require('electron');

app.whenReady().then(() => new BrowserWindow().loadFile(process.argv.at(-1)));
