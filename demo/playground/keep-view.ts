import { dismiss, listOf, notify } from './notices.js';
import type { Workbench } from './workbench.js';

/** Writes each viewer's camera into the text, and says where that cannot be the very picture on screen. */
export async function keepView(bench: Workbench): Promise<void> {
  bench.flush();
  const cameras = await bench.preview.ask('cameras');
  const before = bench.editor.text;
  dismiss('done');
  bench.editor.setAttributes(
    cameras.flatMap(({ source, attributes }) =>
      Object.entries(attributes).map(([name, text]): [number, string, string | null] => [source, name, text]),
    ),
  );
  const formulas = [...new Set(cameras.flatMap((camera) => camera.formulas))];
  if (formulas.length)
    notify(
      'done',
      `A formula gives ${listOf(formulas)}, so that is left as it is. Remove the formula to keep this view.`,
    );
  else if (cameras.some(({ movedBack }) => movedBack))
    notify('done', 'The camera has moved back, so that all of this view also fits where the panel takes no room.');
  else if (bench.editor.text === before) notify('done', 'The markup already gives this view.');
}
