#!/usr/bin/env node
require('./precompiled.cjs').startCommandLine();
