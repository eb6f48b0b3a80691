import { app } from 'electron';
import { startEditor } from './app/editor';
import { allowSoftwareGraphics } from './app/graphics';
import { startWithRoomyHeaps } from './app/heap';
import { registerScheme } from './app/scheme';
import { JOB_SWITCH } from './render/job';
import { runJob } from './render/run-job';

registerScheme();
allowSoftwareGraphics();
startWithRoomyHeaps();
const job = app.commandLine.getSwitchValue(JOB_SWITCH);
void (job ? runJob(job) : startEditor());
