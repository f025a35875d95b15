// A link's fragment is `v1=` and the markup as UTF-8, compressed with raw DEFLATE and written as base64url.

export const MAX_MARKUP_BYTES = 200_000;
export const MAX_LINK_CHARACTERS = 32_000;

const DAMAGED = 'This link is damaged, perhaps cut short when it was copied. Ask for it again.';
const count = (number: number): string => number.toLocaleString('en');

export async function encodeLink(markup: string): Promise<string> {
  const text = new Blob([markup]);
  const refuse = (why: string): never => {
    throw new Error(`This scene is too large for a link: ${why}. Use Download instead.`);
  };
  if (text.size > MAX_MARKUP_BYTES) refuse(`its markup is over the limit of ${count(MAX_MARKUP_BYTES)} bytes`);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('deflate-raw'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  const fragment = `v1=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  if (fragment.length > MAX_LINK_CHARACTERS)
    refuse(`it would pass the limit of ${count(MAX_LINK_CHARACTERS)} characters`);
  return fragment;
}

/** Gives nothing as soon as the text passes the limit, however much more there would be. */
async function inflate(payload: string): Promise<string | undefined> {
  const packed = Uint8Array.from(atob(payload.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, size] = ['', 0];
  for (;;) {
    const { value } = await reader.read();
    if (!value) return text + decoder.decode();
    size += value.length;
    if (size > MAX_MARKUP_BYTES) return void reader.cancel();
    text += decoder.decode(value, { stream: true });
  }
}

export async function decodeLink(fragment: string): Promise<string> {
  if (fragment.length > MAX_LINK_CHARACTERS) {
    throw new Error(`This link is longer than the limit of ${count(MAX_LINK_CHARACTERS)} characters.`);
  }
  const [, version, payload] = /^v(\d{1,4})=(.*)$/.exec(fragment) ?? [];
  if (!version) throw new Error(DAMAGED);
  if (version !== '1') throw new Error(`This link is in format ${version}, which needs a newer playground.`);
  const markup = await inflate(payload).catch(() => {
    throw new Error(DAMAGED);
  });
  if (markup === undefined) {
    throw new Error(`This link holds more than the limit of ${count(MAX_MARKUP_BYTES)} bytes of markup.`);
  }
  return markup;
}
