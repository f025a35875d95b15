import temml from 'temml';
import styles from 'temml/dist/Temml-Local.css';
import { oncePer } from '../../core/identity.js';
import { adoptStyles } from '../dom.js';
import { lendTypesetter } from './write-text.js';

/** No rule or space is larger than this, in ems and in points. */
const LARGEST: [number, number] = [20, 200];

const addStyles = oncePer((root: ShadowRoot) => adoptStyles(root, styles, 'math{font-size:1.1em;white-space:nowrap}'));

// Temml is not trusted here, so it refuses the commands that make links, images and attributes.
lendTypesetter((tex, into) => {
  const root = into.getRootNode() as ShadowRoot;
  if (root.host) addStyles(root);
  if (document.compatMode !== 'CSS1Compat') throw new Error('TeX needs a page that starts with <!doctype html>.');
  try {
    temml.render(tex, into as HTMLElement, { throwOnError: true, maxSize: LARGEST });
  } catch (error) {
    const { message, position } = error as Error & { position?: number };
    const cause = message.replace(/ at (position \d+|end of input): .*/s, '').trim();
    throw Object.assign(new Error(`the TeX has a mistake. ${cause}.`), { position });
  }
});
