const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escapeHtml = (text) => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);

const CHARACTERS = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };

export const unescapeHtml = (html) => html.replace(/&#?\w+;/g, (entity) => CHARACTERS[entity] ?? entity);

/** Puts each value in place of its `<!-- {name} -->`. */
export function fill(template, values) {
  return template.replace(/<!-- \{(\w+)\} -->/g, (_, name) => {
    if (!(name in values)) throw new Error(`The page has a place for "${name}", which the build does not provide.`);
    return values[name];
  });
}

export function dedent(text) {
  const lines = text.replace(/^\n+|\s+$/g, '').split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}
