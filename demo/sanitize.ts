import DOMPurify from 'dompurify';
import { ALLOWED_TAGS, allowsAttribute } from './allow-list.js';

export interface Sanitized {
  /** Inert: it belongs to a document with no window. */
  content: HTMLElement;
  /** The text of the inline JavaScript that was taken out. */
  scripts: string[];
}

export const SHADER = /^x-shader\/x-(vertex|fragment)$/;
export const JAVASCRIPT = /^(|module|text\/javascript)$/i;

// Forced, since DOMPurify would trim a shader and take `uniforms="height: 1"` for a URL. No allowed attribute is a link.
DOMPurify.addHook('uponSanitizeAttribute', (element, attribute) => {
  attribute.forceKeepAttr = allowsAttribute(element.localName, attribute.attrName);
});

/** Keeps our tags with their attributes, shaders, styles and plain prose. */
export function sanitize(markup: string): Sanitized {
  const page = new DOMParser().parseFromString(`<!doctype html><body>${markup}`, 'text/html');
  const scripts: string[] = [];
  for (const script of page.querySelectorAll('script')) {
    if (SHADER.test(script.type) || script.type === 'text/csv') continue;
    if (JAVASCRIPT.test(script.type) && script.text?.trim()) scripts.push(script.text);
    script.remove();
  }
  const content = page.createElement('div');
  content.append(...page.body.childNodes);
  DOMPurify.sanitize(content, {
    IN_PLACE: true,
    ALLOWED_TAGS,
    ALLOWED_ATTR: [],
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    // It would drop a shader that has `i<n` in it. It guards against SVG, which is not allowed, and HTML within MathML, which goes below.
    SAFE_FOR_XML: false,
  });
  // Only there could the markup of a download be parsed in another way than it was here.
  for (const element of content.querySelectorAll('math *')) if (element instanceof HTMLElement) element.remove();
  return { content, scripts };
}
