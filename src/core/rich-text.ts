// The marks that labels, titles and legends may hold.

export const LIVE_VALUE = /\{=([^{}]+)\}/g;
export const TEX = /\\\((.*?)\\\)/gs;
/** Unicode's unseen brackets for text from elsewhere. They hold a value together where a list of titles is split. */
export const ISOLATE = ['\u2068', '\u2069'];

export const hasLiveValue = (text: string): boolean => text.search(LIVE_VALUE) >= 0;

export const hasTex = (text: unknown): boolean => typeof text === 'string' && text.search(TEX) >= 0;
