import type { Content } from '../../content/content.js';
import { hasTable } from '../../content/table-script.js';

/** Gives a plot's code for tables, which loads when its tag first has one. It then stays, to let go of that table again. */
export function tableSlot<Plot>(
  content: Content,
  load: () => Promise<new (content: Content) => Plot>,
): () => Plot | undefined {
  const slot = content.slot<Plot>();
  return () =>
    slot.want(
      hasTable(content.tag) || !!slot.value || undefined,
      async () => slot.value ?? new (await load())(content),
    );
}
