// regl was written for WebGL 1. This presents a WebGL 2 context in the terms that regl knows.
import type { Framebuffer2D, Regl, Renderbuffer, Texture2D } from 'regl';
import createRegl from 'regl/dist/regl.min.js';

const SRGB_ALPHA_EXT = 0x8c42;
const HALF_FLOAT_OES = 0x8d61;

/** The extensions of WebGL 1 that WebGL 2 has built in, by the lower-case names under which regl asks for them. */
const builtInExtensions = (gl: WebGL2RenderingContext): Record<string, object> => ({
  angle_instanced_arrays: {
    drawArraysInstancedANGLE: gl.drawArraysInstanced.bind(gl),
    drawElementsInstancedANGLE: gl.drawElementsInstanced.bind(gl),
    vertexAttribDivisorANGLE: gl.vertexAttribDivisor.bind(gl),
  },
  webgl_draw_buffers: { drawBuffersWEBGL: gl.drawBuffers.bind(gl) },
  ext_srgb: {},
  oes_element_index_uint: {},
  oes_texture_float: {},
  oes_texture_half_float: {},
  webgl_depth_texture: {},
});

/** regl passes a texture's format as its internal format too, where WebGL 2 wants a sized one. */
function sized(
  gl: WebGL2RenderingContext,
  format: number,
  type: number,
): [internal: number, format: number, type: number] {
  if (format === SRGB_ALPHA_EXT) return [gl.SRGB8_ALPHA8, gl.RGBA, type];
  if (format === gl.DEPTH_STENCIL) return [gl.DEPTH24_STENCIL8, format, type];
  if (type === HALF_FLOAT_OES) return [gl.RGBA16F, format, gl.HALF_FLOAT];
  return [type === gl.FLOAT ? gl.RGBA32F : format, format, type];
}

export function reglOn(gl: WebGL2RenderingContext): Regl {
  const extensions = builtInExtensions(gl);
  const getExtension = gl.getExtension.bind(gl) as (name: string) => object | null;
  const texImage2D = gl.texImage2D.bind(gl) as (...values: unknown[]) => void;
  const texSubImage2D = gl.texSubImage2D.bind(gl) as (...values: unknown[]) => void;
  const getActiveUniform = gl.getActiveUniform.bind(gl);
  Object.assign(gl, {
    // regl knows no 3D samplers, but can set one as the number of its unit.
    getActiveUniform(program: WebGLProgram, index: number) {
      const info = getActiveUniform(program, index);
      return info?.type === gl.SAMPLER_3D ? { name: info.name, size: info.size, type: gl.INT } : info;
    },
    getExtension: (name: string) => extensions[name] ?? getExtension(name),
    // With or without a size in between, the call ends in the format, the type and the pixels.
    texImage2D(target: number, level: number, _: number, ...rest: number[]) {
      const [given, givenType, pixels] = rest.splice(-3);
      const [internal, format, type] = sized(gl, given, givenType);
      texImage2D(target, level, internal, ...rest, format, type, pixels);
    },
    texSubImage2D(...rest: unknown[]) {
      const [type, pixels] = rest.splice(-2);
      texSubImage2D(...rest, type === HALF_FLOAT_OES ? gl.HALF_FLOAT : type, pixels);
    },
  });
  return createRegl({ gl, extensions: Object.keys(extensions), optionalExtensions: 'EXT_texture_filter_anisotropic' });
}

// For what regl has no words for, such as multisampling, these give the objects that it wraps.

export const glTexture = (texture: Texture2D): WebGLTexture =>
  (texture as Texture2D & { _texture: { texture: WebGLTexture } })._texture.texture;

export const glRenderbuffer = (buffer: Renderbuffer): WebGLRenderbuffer =>
  (buffer as Renderbuffer & { _renderbuffer: { renderbuffer: WebGLRenderbuffer } })._renderbuffer.renderbuffer;

export const glFramebuffer = (buffer: Framebuffer2D): WebGLFramebuffer =>
  (buffer as Framebuffer2D & { _framebuffer: { framebuffer: WebGLFramebuffer } })._framebuffer.framebuffer;
