// Import this before the product, so that it sees the context being made.
const prototype = WebGL2RenderingContext.prototype;

export const spy = {
  contexts: [],
  draws: 0,
  /** Of the draws that have any. */
  indices: 0,
  uploads: 0,
  /** Sent to buffers. */
  bytes: 0,
  links: 0,
  programs: [],
  frames: 0,
  workers: 0,
  listeners: 0,
  live: new Set(),
};

function after(owner, name, watch) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this, args);
    watch.call(this, result, ...args);
    return result;
  };
}

for (const Canvas of [HTMLCanvasElement, OffscreenCanvas])
  after(Canvas.prototype, 'getContext', (gl, type) => {
    if (type === 'webgl2' && gl && !spy.contexts.includes(gl)) spy.contexts.push(gl);
  });
for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
  after(prototype, name, () => spy.draws++);
for (const name of ['drawElements', 'drawElementsInstanced'])
  after(prototype, name, (_, mode, count) => (spy.indices += count));
for (const name of ['bufferData', 'bufferSubData', 'texImage2D']) after(prototype, name, () => spy.uploads++);
after(prototype, 'bufferData', (_, target, data) => (spy.bytes += data.byteLength ?? 0));
after(prototype, 'linkProgram', function (_, program) {
  spy.links++;
  const text = this.getAttachedShaders(program)?.map((shader) => this.getShaderSource(shader));
  spy.programs.push({ text: text?.join('\n'), linked: this.getProgramParameter(program, this.LINK_STATUS) });
});
for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'Framebuffer', 'Renderbuffer']) {
  after(prototype, `create${kind}`, (object) => spy.live.add(object));
  after(prototype, `delete${kind}`, (_, object) => spy.live.delete(object));
}
after(window, 'requestAnimationFrame', () => spy.frames++);

const listening = new Map();
for (const [name, step] of Object.entries({ addEventListener: 'add', removeEventListener: 'delete' })) {
  const original = EventTarget.prototype[name];
  EventTarget.prototype[name] = function (type, listener, options) {
    const target = this ?? window;
    if (target === window || target === document || target instanceof MediaQueryList) {
      if (!listening.has(type)) listening.set(type, new Set());
      listening.get(type)[step](listener);
      spy.listeners = [...listening.values()].reduce((sum, set) => sum + set.size, 0);
    }
    return original.call(target, type, listener, options);
  };
}

window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    spy.workers++;
  }

  terminate() {
    spy.workers--;
    super.terminate();
  }
};

/** How much each count rises while `work` runs. */
export async function counted(work) {
  const before = { ...spy };
  await work();
  return Object.fromEntries(
    ['draws', 'indices', 'uploads', 'links', 'frames'].map((name) => [name, spy[name] - before[name]]),
  );
}

export const liveOf = (kind) => [...spy.live].filter((object) => object instanceof kind).length;
