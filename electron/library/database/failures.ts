import { messageOf, Refusal, UserError } from '../../../shared/errors';

/** The library is away. What is on the local disk still works. */
export class Unreachable extends UserError {}

/** The server wants a password, or another one. */
export class NotAdmitted extends UserError {}

const NETWORK = /^(ECONN|EHOST|ENET|ENOTFOUND|EAI_|ETIMEDOUT|EPIPE|08|57P0|53300|25P03)/;
const LOST = /Connection terminated|connection error|timeout exceeded|timeout expired/;
const SQLITE = { busy: 5, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/** Whether the database found its own files damaged. */
export function isDamage(error: unknown): boolean {
  const { code = '', errcode = 0 } = error as { code?: string; errcode?: number };
  return /^XX00[12]/.test(code) || (errcode & 0xff) === SQLITE.corrupt;
}

/** A database's failure as something that a user can act on. Any other error comes back as it is. */
export function explained(error: unknown): unknown {
  if (error instanceof UserError || !(error instanceof Error)) return error;
  const { code = '', errcode = 0, syscall } = error as { code?: string; errcode?: number; syscall?: string };
  const message = messageOf(error) || code;
  if (code === '42501') return new Refusal(`The database refuses: ${message}.`);
  if (code.startsWith('28') || /^SASL/.test(message)) {
    const advice = 'Run "daedal library login", or give the password in PGPASSWORD or ~/.pgpass.';
    return new NotAdmitted(`The library's server does not let you in (${message}). ${advice}`);
  }
  if (code === '3D000') return new UserError(`On the library's server, ${message}.`);
  if (code === '53100') return new UserError("The disk of the library's server is full.");
  if (NETWORK.test(code) || syscall === 'connect' || LOST.test(message)) {
    return new Unreachable(`The library's server cannot be reached (${message}).`);
  }
  switch (errcode & 0xff) {
    case SQLITE.busy:
    case SQLITE.io:
    case SQLITE.cannotOpen:
      return new Unreachable(`The library's file cannot be reached (${message}).`);
    case SQLITE.readOnly:
      return new Refusal("The library's file, or its folder, is read-only.");
    case SQLITE.full:
      return new UserError("The disk of the library's file is full.");
    case SQLITE.corrupt:
    case SQLITE.notADatabase:
      return new UserError(`The library's file is damaged, or is no library (${message}).`);
    default:
      return error;
  }
}
