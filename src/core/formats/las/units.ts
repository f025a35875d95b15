import type { Bounds } from '../../geometry/types.js';
import { decodeText } from '../model-file.js';
import { viewOf, type Header, type Records } from './header.js';

/** Each in metres, where the file says. */
export interface Units {
  inDegrees: boolean;
  across?: number;
  height?: number;
}

const FOOT = 0.3048;
/** By EPSG code: the metre, the foot and the US survey foot. */
const EPSG_UNITS: Record<number, number> = { 9001: 1, 9002: FOOT, 9003: 1200 / 3937 };
const [MODEL_TYPE, GEOGRAPHIC, LINEAR_UNITS, VERTICAL_UNITS] = [1024, 2, 3076, 4099];

/** The two feet differ by two parts in a million, and share a symbol. */
export const symbolOf = (metres?: number): string | undefined =>
  Object.entries({ m: 1, ft: FOOT, cm: 0.01, mm: 0.001, km: 1000 }).find(
    ([, length]) => Math.abs(metres! / length - 1) < 1e-4,
  )?.[0];

function fromGeoKeys(bytes: Uint8Array): Units {
  const view = viewOf(bytes);
  const keys = new Map<number, number>();
  for (let at = 8; at + 8 <= bytes.length; at += 8)
    if (!view.getUint16(at + 2, true)) keys.set(view.getUint16(at, true), view.getUint16(at + 6, true));
  const [across, height] = [LINEAR_UNITS, VERTICAL_UNITS].map((key) => EPSG_UNITS[keys.get(key)!]);
  return { inDegrees: keys.get(MODEL_TYPE) === GEOGRAPHIC, across, height };
}

/** In both versions of WKT, a system's own unit is the last one in it. */
function fromWkt(text: string): Units {
  const [flat, ...vertical] = text.split(/\bVERT(?:_CS|CS|CRS)\s*\[/i);
  const lastUnit = (part: string): number | undefined =>
    Number([...part.matchAll(/\b(?:LENGTH)?UNIT\s*\[\s*"[^"]*"\s*,\s*([\d.e+-]+)/gi)].at(-1)?.[1]) || undefined;
  const inDegrees = /\bGEOG(CS|CRS)\s*\[/i.test(flat) && !/\b(PROJCS|PROJCRS|LOCAL_CS)\s*\[/i.test(flat);
  return { inDegrees, across: inDegrees ? undefined : lastUnit(flat), height: lastUnit(vertical.join()) };
}

/** `bounds` are in the file's coordinates. */
export function unitsOf({ scale }: Header, records: Records, { min, max }: Bounds): Units {
  const [wkt, keys] = [2112, 34735].map((id) => records.get(`LASF_Projection ${id}`));
  const text = wkt && decodeText(wkt);
  const fitsGlobe = min[0] >= -180 && max[0] <= 360 && min[1] >= -90 && max[1] <= 90;
  const stated = text?.includes('[') ? fromWkt(text) : keys && fromGeoKeys(keys);
  if (stated) return { ...stated, inDegrees: stated.inDegrees && fitsGlobe };
  // With nothing stated, a needle whose width is held in very fine steps can only be in degrees.
  const width = Math.max(max[0] - min[0], max[1] - min[1]);
  return { inDegrees: fitsGlobe && scale[0] <= 1e-6 && width > 0 && width * 100 < max[2] - min[2] };
}

/** The metres in a degree of longitude and in one of latitude, on the ellipsoid of WGS 84. */
export function metresPerDegree(latitude: number): [number, number] {
  const [degree, radius, eccentricitySquared] = [Math.PI / 180, 6378137, 0.00669437999014];
  const w = Math.sqrt(1 - eccentricitySquared * Math.sin(latitude * degree) ** 2);
  return [(degree * radius * Math.cos(latitude * degree)) / w, (degree * radius * (1 - eccentricitySquared)) / w ** 3];
}
