import { userInfo } from 'node:os';

export function userName(): string {
  try {
    return process.env.DAEDAL_USER || userInfo().username;
  } catch {
    return 'unknown';
  }
}
