import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nearest } from '../../src/core/suggest.ts';

test('the nearest name is found for a slip, and none for another word', () => {
  const names = ['color', 'radius', 'rings', 'fov'];
  const meant = ['colour', 'raduis', 'RING', 'fvo', 'title'].map((name) => nearest(name, names));
  assert.deepEqual(meant, ['color', 'radius', 'rings', 'fov', undefined]);
});
