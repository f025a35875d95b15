import type {} from 'meshlight/react';

const place = [1, 2, 3];

export const right = [
  <sphere-viewer key="a" segments="32" rings={16} kind="ico" panel edges className="wide" style={{ height: 200 }} />,
  <sphere-viewer camera-position={place} cameraTarget="0 1 0" scale={2} panel="segments" uniforms={{ height: 1 }} />,
  <mesh-viewer ref={(viewer) => void viewer?.measure().area} oncamera-change={({ detail }) => detail.position[0]} />,
  <scene-viewer onerror={({ detail }) => detail.message} onClick={({ currentTarget }) => currentTarget.resetCamera()}>
    <scene-light position={[2, 3, 2]} marker />
  </scene-viewer>,
  <scene-control for="ball" name="radius" />,
];

export const wrong = [
  // @ts-expect-error Not a number.
  <sphere-viewer segments="many" />,
  // @ts-expect-error No such kind.
  <sphere-viewer kind="cube" />,
  // @ts-expect-error Any text would turn it on.
  <sphere-viewer auto-rotate="false" />,
  // @ts-expect-error Not a mesh.
  <mesh-viewer mesh="knot.obj" />,
  // @ts-expect-error Not a vector.
  <scene-light position={1} />,
  // @ts-expect-error React would never call it.
  <mesh-viewer onLoad={() => {}} />,
];
