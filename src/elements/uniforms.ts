import { oncePer } from '../core/identity.js';
import type { ContentHost } from './content/content.js';

/** A shader's uniforms by name. Setting one redraws without compiling. */
export type Uniforms = Record<string, number | boolean | string | number[] | undefined>;

export function printUniforms(uniforms: Uniforms): string | null {
  const entries = Object.entries(uniforms).filter(([, value]) => value !== undefined && value !== null);
  return (
    entries.map(([name, value]) => `${name}: ${Array.isArray(value) ? value.join(' ') : value}`).join('; ') || null
  );
}

/** The texts in an attribute such as `uniforms`, by name. */
export function splitUniforms(text: unknown, entry = /(\w+)\s*[:=]([^;]*)/g): Record<string, string> {
  if (!text) return {};
  const pairs = (text as string).matchAll(entry);
  return Object.fromEntries([...pairs].map(([, name, value]) => [name.trim(), value.trim()]));
}

/** The names of morph targets may hold spaces, dots and any script. */
export const splitMorph = (text: unknown): Record<string, string> => splitUniforms(text, /([^;:=]+)[:=]([^;]*)/g);

/** A live view of such an attribute. It reads what `known` says, or else the text, and writes the attribute. */
export function entriesOf(
  host: ContentHost,
  attribute: string,
  split: (text: unknown) => Record<string, string>,
  known: (written: Record<string, string>) => object | undefined,
): Uniforms {
  const all = (written = split(host.values[attribute])): Uniforms => ({ ...written, ...known(written) });
  const write = (name: string | symbol, value?: Uniforms[string]): boolean => {
    host.writeProperty(attribute, printUniforms({ ...split(host.tag.getAttribute(attribute)), [name]: value }));
    return true;
  };
  return new Proxy<Uniforms>(
    {},
    {
      get: (_, name) => all()[name as string],
      has: (_, name) => name in all(),
      ownKeys: () => Object.keys(all()),
      getOwnPropertyDescriptor: (_, name) => Object.getOwnPropertyDescriptor(all(), name),
      set: (_, name, value: Uniforms[string]) => write(name, value),
      deleteProperty: (_, name) => write(name),
    },
  );
}

export const uniformsOf = oncePer((host: ContentHost) =>
  entriesOf(host, 'uniforms', splitUniforms, () => host.content?.shaders?.values()),
);
