import type { Content } from '../../content/content.js';

/**
 * Tells the page of a mistake in an attribute, once however often the content is updated. The warning ends when the
 * attribute changes. Where something else can fix the mistake, call this again with no problem, which withdraws it.
 * Two checks of one attribute each need their own `topic`.
 */
export function warn(
  content: Content,
  attribute: string,
  text: string,
  problem?: string | false,
  topic = attribute,
): void {
  const { host, stage } = content;
  const message = `${attribute}="${text.slice(0, 80)}": ${problem}`;
  stage?.loads.setWarnings(
    host.tag,
    topic,
    problem ? [{ message, attribute, text: host.tag.getAttribute(attribute) }] : [],
  );
}
