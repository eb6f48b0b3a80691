import * as v from 'valibot';
import { messageOf } from '../errors';

/** Channels by name. Each takes one argument. */
export type Protocol<Channels> = { [Name in keyof Channels]: (argument: never) => unknown };

type Argument<Channel> = Channel extends (argument: infer Value) => unknown ? Value : never;
type Answer<Channel> = Channel extends (argument: never) => infer Value ? Awaited<Value> : never;

export type Handlers<Channels> = {
  [Name in keyof Channels]: (
    argument: Argument<Channels[Name]>,
  ) => Answer<Channels[Name]> | Promise<Answer<Channels[Name]>>;
};

/** Types vanish in transit, so the side that has the power checks each argument on arrival. */
export type Schemas<Channels> = { [Name in keyof Channels]: v.GenericSchema<unknown, Argument<Channels[Name]>> };

export interface Wire {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

const envelope = v.union([
  v.object({ call: v.number(), channel: v.string(), argument: v.optional(v.unknown()) }),
  v.object({ reply: v.number(), answer: v.optional(v.unknown()), error: v.optional(v.string()) }),
]);

/** One end of a two-way connection: it answers the `Mine` channels and calls the `Theirs`. */
export class Peer<Mine extends Protocol<Mine>, Theirs extends Protocol<Theirs>> {
  private readonly waiting = new Map<number, { resolve(answer: unknown): void; reject(error: Error): void }>();
  private calls = 0;
  private closed?: Error;

  constructor(
    private readonly wire: Wire,
    private readonly handlers: Handlers<Mine>,
    private readonly schemas?: Schemas<Mine>,
  ) {
    wire.listen((message) => void this.receive(message));
  }

  call<Name extends keyof Theirs & string>(channel: Name, argument: Argument<Theirs[Name]>) {
    return new Promise<Answer<Theirs[Name]>>((resolve, reject) => {
      if (this.closed) return reject(this.closed);
      this.waiting.set(++this.calls, { resolve, reject });
      this.wire.post({ call: this.calls, channel, argument });
    });
  }

  /** A call whose answer nobody waits for. */
  tell<Name extends keyof Theirs & string>(channel: Name, argument: Argument<Theirs[Name]>): void {
    if (!this.closed) this.wire.post({ call: 0, channel, argument });
  }

  /** Fails every call that is under way, and all later ones. */
  close(reason: Error): void {
    this.closed = reason;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private async receive(data: unknown): Promise<void> {
    const parsed = v.safeParse(envelope, data);
    if (!parsed.success) return;
    const message = parsed.output;
    if ('reply' in message) {
      const caller = this.waiting.get(message.reply);
      this.waiting.delete(message.reply);
      if (message.error === undefined) caller?.resolve(message.answer);
      else caller?.reject(new Error(message.error));
      return;
    }
    try {
      const answer = await this.answer(message.channel, message.argument);
      if (message.call) this.wire.post({ reply: message.call, answer });
    } catch (error) {
      if (!message.call) throw error;
      this.wire.post({ reply: message.call, error: messageOf(error) });
    }
  }

  private answer(channel: string, argument: unknown): unknown {
    if (!Object.hasOwn(this.handlers, channel)) throw new Error(`There is no channel "${channel}".`);
    const name = channel as keyof Mine;
    const checked = this.schemas ? v.parse(this.schemas[name], argument) : argument;
    return this.handlers[name](checked as Argument<Mine[keyof Mine]>);
  }
}
