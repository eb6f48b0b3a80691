import { createStore } from 'zustand';
import { InputError, messageOf } from '../../shared/errors';
import type { Pass, Source, Technique } from '../../shared/scene/technique';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { perSession } from '../ui/per-session';
import { gpuReady, isGpuLost } from '../viewport/drawing/gpu';
import type { Look } from '../viewport/shading/look';
import { compile, type Uniform } from './compile';
import { MOST_STEPS } from './glsl/loops';
import { asWritten, isOwnUniform } from './glsl/names';
import { translate, type Code, type Program, type Translation } from './glsl/translate';
import { ignoredStates } from './states';

/** A pass as WebGL can run it, or the reason why it cannot. */
export interface Build {
  log: string[];
  /** Absent when it has failed. */
  result?: Translation & { uniforms: Uniform[] };
  /** Equal for the builds of one source. */
  code: string;
}

export type Text = { text: string } | { error: string } | 'loading';

type Inputs = Pick<Look, 'uvIndices' | 'hasColors' | 'vertexInputs'>;

const NO_INPUTS: Inputs = { uvIndices: new Map(), hasColors: false };

export const buildsOf = perSession((session) => new Builds(session));

/** A file's shaders, each translated and compiled once. */
export class Builds {
  /** Counts the times that an answer may have changed. */
  readonly store = createStore(() => 0);
  private readonly builds = new Map<string, Build>();
  private readonly endless = new Set<string>();
  private readonly included = new Map<Key, Text>();
  private readonly asked = new WeakSet<Source>();
  private readonly reads = new Set<Promise<void>>();

  constructor(private readonly session: Session) {}

  get isLoading(): boolean {
    return this.reads.size > 0;
  }

  async loaded(): Promise<void> {
    await Promise.all(this.reads);
  }

  /** An included file is read again whenever its material is. Its last text stands until then. */
  textOf(source: Source): Text {
    const { name, text, include } = source;
    if (text !== undefined) return { text };
    if (include === undefined) return { error: `The effect has no code called "${name}".` };
    if (!this.asked.has(source)) this.read(source, include);
    return this.included.get(include) ?? 'loading';
  }

  /** One for each pass. Undefined while a source is on its way. */
  of(technique: Technique, inputs = NO_INPUTS): Build[] | undefined {
    const sources = technique.passes.flatMap(({ shaders }) => shaders.flatMap((shader) => shader.sources));
    if (sources.map((source) => this.textOf(source)).includes('loading')) return undefined;
    return technique.passes.map((pass) => {
      try {
        return this.build(technique, pass, inputs);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { log: [error.message], code: '' };
      }
    });
  }

  stop({ code }: Build): void {
    this.endless.add(code);
    this.changed();
  }

  private build({ parameters }: Technique, pass: Pass, { uvIndices, hasColors, vertexInputs }: Inputs): Build {
    const odd = pass.shaders.find(({ stage }) => stage !== 'VERTEX' && stage !== 'FRAGMENT');
    if (odd) throw new InputError(`WebGL has no ${odd.stage.toLowerCase()} shaders.`);
    if (pass.isOffscreen)
      throw new InputError('It draws into an image or over the screen, which the viewport cannot do.');
    const [vertex, fragment] = ['VERTEX', 'FRAGMENT'].map((stage) => this.codeOf(pass, stage));
    const code = JSON.stringify([vertex, fragment]);
    if (this.endless.has(code))
      throw new InputError(`A loop had not ended after ${MOST_STEPS} rounds, so it was stopped.`);
    const bound = [...parameters.map(({ name }, at) => [name, at] as const), ...Object.entries(pass.uniforms)];
    const resolve = (semantic: string) => vertexInputs?.[semantic] ?? semantic;
    const attributes = Object.entries(pass.attributes).map(([name, semantic]) => [name, resolve(semantic)]);
    const program: Program = {
      vertex,
      fragment,
      uniforms: Object.fromEntries(bound.map(([name, at]) => [name, parameters[at].semantic ?? ''])),
      attributes: { ...vertexInputs, ...Object.fromEntries(attributes) },
      uvIndices: Object.fromEntries(uvIndices),
      hasColors,
    };
    const key = JSON.stringify(program);
    const build = this.builds.get(key) ?? { code, ...attempt(program) };
    // Nothing compiles while the context is lost.
    if (!build.result && isGpuLost()) void gpuReady().then(() => this.changed());
    else this.builds.set(key, build);
    const ignored = ignoredStates(pass).map((state) => `The render state ${state} is not applied.`);
    return { ...build, log: [...build.log, ...ignored] };
  }

  private codeOf({ shaders }: Pass, wanted: string): Code | undefined {
    const own = shaders.filter(({ stage }) => stage === wanted);
    const texts = own
      .flatMap(({ sources }) => sources)
      .map((source) => {
        const found = this.textOf(source);
        if (found !== 'loading' && 'error' in found) throw new InputError(found.error);
        return found === 'loading' ? '' : found.text;
      });
    // Each source counts its lines from one.
    return own.length ? { text: [...new Set(texts)].join('\n#line 1\n'), entry: own[own.length - 1].entry } : undefined;
  }

  private read(source: Source, include: Key): void {
    this.asked.add(source);
    const read = this.session.workspace
      .call('linkedFile', include)
      .then(
        (bytes) => ({ text: new TextDecoder().decode(bytes) }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((text) => {
        this.included.set(include, text);
        this.reads.delete(read);
        this.changed();
      });
    this.reads.add(read);
  }

  private changed(): void {
    this.store.setState((count) => count + 1);
  }
}

function attempt(program: Program): Omit<Build, 'code'> {
  const translation = translate(program);
  const { log, uniforms } = compile(translation);
  if (!uniforms) return { log };
  const own = uniforms.filter(({ name }) => isOwnUniform(name));
  const unfit = own.find(({ type }) => !type);
  if (unfit) return { log: [`The uniform ${asWritten(unfit.name)} is of a type that cannot be given a value here.`] };
  const unset = own.map(({ name }) => asWritten(name)).filter((name) => !Object.hasOwn(program.uniforms, name));
  return {
    result: { ...translation, uniforms: own },
    log: [
      ...unset.map((name) => `No parameter is bound to the uniform ${name}.`),
      ...translation.unbound.map((name) => `No input of a mesh is bound to the attribute ${name}.`),
    ],
  };
}
