import { toDigits } from '../numbers';
import { emptyBox, encloseAsIs } from '../scene/bounds';
import { length, normalize, subtract, type Vector } from '../scene/matrix';
import { areFinite } from '../xml/numbers';
import { meshOf, toTriangles } from './fit/points';
import type { Triangles } from './shape';

/** How far respelling may move a vertex, as a part of the largest coordinate: six digits are kept by any exporter. */
const RESPELLING = 1e-5;
/** Radians across the box's diagonal. */
const WAVE_NUMBER = 40;
/** Askew, so that no modelled wall lies along a wave's crest. */
const WAVES = (
  [
    [0.83, 0.47, 0.29],
    [-0.37, 0.89, 0.23],
    [0.19, -0.43, 0.91],
    [0.61, -0.71, -0.31],
  ] as Vector[]
).map(normalize);

/**
 * The count of the triangles, their box, and the sums of a few waves over their corners. A hash would change with the
 * last digit of one number. These sums barely do, whatever the triangles' order, yet they feel a single moved vertex.
 */
export type Fingerprint = number[];

const sound = (source: Triangles) => (areFinite(source.positions) ? source : toTriangles(meshOf(source)));

export function fingerprintOf(source: Triangles): Fingerprint {
  const triangles = sound(source);
  const box = boxOf(triangles);
  return [triangles.indices.length / 3, ...box, ...WAVES.flatMap(waveSummer(triangles, box))];
}

export function hasFingerprint(source: Triangles, [count, ...rest]: Fingerprint): boolean {
  const triangles = sound(source);
  const [box, sums] = [rest.slice(0, 6), rest.slice(6)];
  if (count !== triangles.indices.length / 3 || sums.length !== 2 * WAVES.length) return false;
  const slack = RESPELLING * Math.max(...box.map(Math.abs));
  if (!boxOf(triangles).every((side, at) => Math.abs(side - box[at]) <= 2 * slack)) return false;
  const sumOf = waveSummer(triangles, box);
  // A shift of all corners turns the sum, and shifts of single ones add up as a random walk.
  return WAVES.every((wave, at) => {
    const [cos, sin] = sums.slice(2 * at);
    const now = sumOf(wave);
    const allowed = waveNumber(box) * slack * (Math.hypot(cos, sin) + 6 * Math.sqrt(count));
    return Math.hypot(now[0] - cos, now[1] - sin) <= allowed + 1e-4;
  });
}

const rounded = (value: number) => toDigits(value, 9);

function boxOf({ positions }: Triangles): number[] {
  const box = emptyBox();
  encloseAsIs(box, positions);
  return positions.length ? [...box.min, ...box.max].map(rounded) : [0, 0, 0, 0, 0, 0];
}

const waveNumber = (box: number[]) =>
  WAVE_NUMBER / (length(subtract(box.slice(3) as Vector, box.slice(0, 3) as Vector)) || 1);

function waveSummer({ positions, indices }: Triangles, box: number[]): (wave: Vector) => number[] {
  const uses = new Uint32Array(positions.length / 3);
  for (const vertex of indices) uses[vertex]++;
  const k = waveNumber(box);
  return ([x, y, z]) => {
    let [cos, sin] = [0, 0];
    for (let vertex = 0, at = 0; vertex < uses.length; vertex++, at += 3) {
      const phase = k * (x * positions[at] + y * positions[at + 1] + z * positions[at + 2]);
      cos += uses[vertex] * Math.cos(phase);
      sin += uses[vertex] * Math.sin(phase);
    }
    return [rounded(cos), rounded(sin)];
  };
}
