import { messageOf } from '../../shared/errors';
import type { SettingChange } from '../../shared/preferences';
import { host, showError } from '../store/app';

export const changeSetting = (change: SettingChange): void =>
  void host.call('changeSetting', change).catch((error) => showError(messageOf(error)));
