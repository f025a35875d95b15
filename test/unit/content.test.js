// Scene state needs no DOM: these tests run in Node.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cell } from '../../src/core/formula/cells.ts';
import { LayeredValues } from '../../src/core/params/layered-values.ts';
import { Framing } from '../../src/core/scene/framing.ts';
import { SceneNode } from '../../src/core/scene/node.ts';
import { Content } from '../../src/elements/content/content.ts';
import { flush, touch } from '../../src/elements/formulas/engine.ts';
import { cells } from '../../src/elements/formulas/page.ts';
import { transformParams } from '../../src/elements/tags/shared-params.ts';

test('many contents can share one tag, each with its own values and its own scope', () => {
  const tag = Object.assign(new EventTarget(), { isConnected: true });
  const copies = [1, 2, 3].map((i) => {
    const layers = new LayeredValues(transformParams);
    const cell = new Cell();
    cells.set(cell, i);
    const host = {
      tag,
      table: transformParams,
      values: layers.current,
      formulas: new Map([['position', '=(i, i², 0)']]),
      scope: new Map([['i', { name: 'i', cell }]]),
      setComputed: (name, value) => (layers.set(name, value), host.content.paramChanged(name, true)),
    };
    host.content = new Content(host, new SceneNode());
    touch(host, true);
    return { cell, content: host.content };
  });
  const places = () => (
    flush(),
    copies.map(({ content }) => (content.flush(), content.node.transform.position.join(' ')))
  );
  assert.deepEqual(places(), ['1 1 0', '2 4 0', '3 9 0']);
  cells.set(copies[1].cell, 5);
  assert.deepEqual(places(), ['1 1 0', '5 25 0', '3 9 0']);
});

test('an override hides the attribute’s value, which goes on changing under it', () => {
  const layers = new LayeredValues({ radius: { default: 1 } });
  const seen = [
    () => layers.override('radius', 5),
    () => layers.set('radius', 2),
    () => layers.override('radius', 6),
    () => layers.override('radius'),
    () => layers.set('radius', 3),
  ].map((change) => (change(), layers.current.radius));
  assert.deepEqual(seen, [5, 5, 6, 2, 3]);
});

test('the camera follows a large change by the author or of the content, but no variable and no drag', () => {
  const radiusAfter = (cause, radius) => {
    const framing = new Framing();
    framing.follow({ centre: [0, 0, 0], radius: 1 });
    framing.changed(cause);
    return framing.follow({ centre: [0, 0, 0], radius }, () => true).radius;
  };
  const causes = ['attribute', 'variable', 'drag', 'release', 'arrangement', 'content'];
  assert.deepEqual(
    causes.map((cause) => radiusAfter(cause, 10)),
    [10, 1, 1, 10, 10, 10],
  );
  assert.deepEqual(
    causes.map((cause) => radiusAfter(cause, 2)),
    [1, 1, 1, 1, 2, 2],
  );
});
