import { InputError } from '../errors';
import type { Source } from './format';
import { Growing } from './growing';
import { quoted, type Scanner } from './scanner';

interface NumberType {
  size: number;
  Kind: new (length: number) => Float32Array | Int32Array | Uint32Array;
  get(view: DataView, at: number, littleEndian: boolean): number;
  /** What stands for 1 in a colour. Absent for floats. */
  full?: number;
}

const TYPES: [names: string, type: NumberType][] = [
  ['char int8', { size: 1, Kind: Int32Array, full: 127, get: (view, at) => view.getInt8(at) }],
  ['uchar uint8', { size: 1, Kind: Int32Array, full: 255, get: (view, at) => view.getUint8(at) }],
  ['short int16', { size: 2, Kind: Int32Array, full: 32767, get: (view, at, le) => view.getInt16(at, le) }],
  ['ushort uint16', { size: 2, Kind: Int32Array, full: 65535, get: (view, at, le) => view.getUint16(at, le) }],
  ['int int32', { size: 4, Kind: Int32Array, full: 255, get: (view, at, le) => view.getInt32(at, le) }],
  ['uint uint32', { size: 4, Kind: Uint32Array, full: 255, get: (view, at, le) => view.getUint32(at, le) }],
  ['int64', { size: 8, Kind: Int32Array, full: 255, get: (view, at, le) => Number(view.getBigInt64(at, le)) }],
  ['uint64', { size: 8, Kind: Uint32Array, full: 255, get: (view, at, le) => Number(view.getBigUint64(at, le)) }],
  ['float float32', { size: 4, Kind: Float32Array, get: (view, at, le) => view.getFloat32(at, le) }],
  ['double float64', { size: 8, Kind: Float32Array, get: (view, at, le) => view.getFloat64(at, le) }],
];

export interface Property {
  name: string;
  type: NumberType;
  values: Growing<Float32Array | Int32Array | Uint32Array>;
  /** For a list, the length of each record's. */
  list?: { type: NumberType; lengths: Growing<Int32Array> };
}

export interface PlyElement {
  name: string;
  /** As declared, and once it is read, of the records that were whole. */
  count: number;
  properties: Property[];
  /** Of the first record, in a text file. */
  line?: number;
}

export interface PlyHeader {
  format: string;
  elements: PlyElement[];
  textures: string[];
}

/** Leaves the scanner at the first byte of the data. */
export function readHeader(scanner: Scanner): PlyHeader {
  if (!scanner.seek() || !scanner.take('ply'))
    throw scanner.error('This is not a PLY file: it does not start with "ply".');
  const header: PlyHeader = { format: '', elements: [], textures: [] };
  for (scanner.skipLine(); scanner.seek(); scanner.skipLine()) {
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'end_header') {
      if (!/^(ascii|binary_(little|big)_endian)$/.test(header.format)) {
        throw scanner.error(`The format is ${quoted(header.format)}, which is neither ASCII nor a byte order.`);
      }
      scanner.skipLine();
      return header;
    }
    if (keyword === 'format') header.format = scanner.word().toLowerCase();
    else if (keyword === 'element') {
      const name = scanner.word().toLowerCase();
      const count = scanner.word();
      if (!/^\+?\d+$/.test(count)) throw scanner.error(`${quoted(count)} is not a count.`);
      header.elements.push({ name, count: Number(count), properties: [] });
    } else if (keyword === 'property') {
      const element = header.elements.at(-1);
      if (!element) throw scanner.error('A property stands before any element.');
      element.properties.push(readProperty(scanner));
    } else if (keyword === 'comment') {
      if (scanner.more() && scanner.take('texturefile')) header.textures.push(scanner.rest());
    } else if (/element|property/.test(keyword)) {
      // Passing over a declaration would shift all the data after it.
      throw scanner.error(`${quoted(keyword)} is not a keyword. Only spaces or tabs may separate words.`);
    } else if (keyword !== 'obj_info') {
      scanner.warn('format/ignored', `${quoted(keyword)} is no part of a PLY header, and its line is left out.`);
    }
  }
  throw scanner.error('The file ends without "end_header".');
}

function readProperty(scanner: Scanner): Property {
  const readType = () => {
    const word = scanner.word().toLowerCase();
    const found = TYPES.find(([names]) => names.split(' ').includes(word));
    if (!found) throw scanner.error(`${quoted(word)} is not a type of number.`);
    return found[1];
  };
  const isList = scanner.more() && scanner.take('list');
  const list = isList ? { type: readType(), lengths: new Growing(Int32Array) } : undefined;
  const type = readType();
  return { name: scanner.word().toLowerCase(), type, list, values: new Growing(type.Kind) };
}

/** The two encodings of the data. */
interface Body {
  /** Whether a value was asked for beyond the end of the file. */
  overrun: boolean;
  value(type: NumberType, element: PlyElement): number;
  endRecord(element: PlyElement): void;
}

/** Fills the properties of the header's elements. */
export function readBody(scanner: Scanner, { format, elements }: PlyHeader, warn: Source['warn']): void {
  const isText = format === 'ascii';
  const line = () => (isText ? scanner.line : undefined);
  const body = isText ? textBody(scanner) : binaryBody(scanner, format === 'binary_little_endian');
  for (const element of elements.filter(({ properties }) => properties.length > 0)) {
    if (isText && scanner.seek()) element.line = scanner.line;
    const whole = readRecords(element, body);
    if (whole < element.count) {
      const message = `The file ends after ${whole} of the ${element.count} ${quoted(element.name)} records that it declares.`;
      if (whole === 0 && element.name === 'vertex') throw new InputError(message, line());
      warn('file/truncated', message, line());
    }
    element.count = whole;
  }
  if (isText ? scanner.seek() : scanner.bytes.length - scanner.at > 2) {
    warn('file/surplus', 'The file holds more than its header declares. The rest is left out.', line());
  }
}

function readRecords(element: PlyElement, body: Body): number {
  for (let record = 0; record < element.count; record++) {
    for (const { type, values, list } of element.properties) {
      const length = list ? Math.max(0, Math.floor(body.value(list.type, element))) : 1;
      for (let i = 0; i < length && !body.overrun; i++) values.push(body.value(type, element));
      list?.lengths.push(length);
    }
    if (body.overrun) return record;
    body.endRecord(element);
  }
  return element.count;
}

/** A record is one line. Holding it to that is what shows up a count that lies. */
function textBody(scanner: Scanner): Body {
  const mismatch = (amount: string, { name }: PlyElement) =>
    `This line has too ${amount} values for a ${quoted(name)} record. Check the header's counts and properties.`;
  return {
    overrun: false,
    value(type, element) {
      if (!scanner.more()) {
        const error = scanner.error(mismatch('few', element));
        if (scanner.seek()) throw error;
        this.overrun = true;
        return 0;
      }
      const value = scanner.number();
      if (type.full && value !== (value | 0) && value !== value >>> 0) {
        throw scanner.error(`${value} is not the whole number that the header declares.`);
      }
      return value;
    },
    endRecord(element) {
      if (scanner.more()) throw scanner.error(mismatch('many', element));
      scanner.seek();
    },
  };
}

function binaryBody(scanner: Scanner, littleEndian: boolean): Body {
  const { buffer, byteOffset, length } = scanner.bytes;
  const view = new DataView(buffer, byteOffset, length);
  return {
    overrun: false,
    value(type) {
      const { at } = scanner;
      scanner.at += type.size;
      if (scanner.at <= length) return type.get(view, at, littleEndian);
      this.overrun = true;
      return 0;
    },
    endRecord() {},
  };
}
