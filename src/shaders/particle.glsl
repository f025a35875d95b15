// Sprites are instanced by the block, and meshes by the slot.
#ifdef ML_PARTICLES
#define ML_PER_BLOCK uniform
#else
#define ML_PER_BLOCK in
#endif

// Particles come in blocks. Each one's random numbers are those of its slot, shifted by those of its block.
// xy: direction. z: speed. w: time of birth.
in vec4 mlSlotChance;
in float mlSlot;
ML_PER_BLOCK vec4 mlBlockChance;
// How many of the block's slots are in use.
ML_PER_BLOCK float mlBlockFill;
uniform mat4 mlLaunch;
uniform vec3 mlGravity;
// x: speed. y: variation. z: 1 - cos(spread).
uniform vec3 mlJet;
// x: lifetime. y: stagger. z: 1 if particles live once.
uniform vec3 mlLife;
// x: the time, held once everyone has lived. y: the time modulo the lifetime. Both stay small, and so exact.
uniform vec2 mlClock;
uniform vec4 mlBirthColor;
uniform vec4 mlDeathColor;
uniform float mlSize;
uniform float mlTumbleRate;
#ifdef ML_SLICE
uniform vec4 mlDepthOfPlace;
uniform vec2 mlSliceDepths;
#endif

#define ML_NOWHERE vec4(2.0, 2.0, 2.0, 1.0)

struct MlParticle {
  vec3 position;
  vec4 color;
  float age;
  bool alive;
};

MlParticle mlParticle() {
  vec4 chance = fract(mlSlotChance + mlBlockChance);
  float birth = chance.w * mlLife.y;
  float lived = mlClock.x - birth;
  float age = lived < mlLife.x ? lived : mod(mlClock.y - birth, mlLife.x);
  float drop = chance.x * mlJet.z;
  float turn = chance.y * 6.2831853;
  vec2 outward = vec2(cos(turn), sin(turn)) * sqrt(max(drop * (2.0 - drop), 0.0));
  vec3 velocity = vec3(outward.x, 1.0 - drop, outward.y) * mlJet.x * (1.0 - mlJet.y * chance.z);
  MlParticle particle = MlParticle(
    (mlLaunch * vec4(velocity * age, 1.0)).xyz + mlGravity * (0.5 * age * age),
    mix(mlBirthColor, mlDeathColor, age / mlLife.x),
    age,
    mlSlot < mlBlockFill && lived >= 0.0 && (mlLife.z < 0.5 || lived < mlLife.x)
  );
#ifdef ML_SLICE
  float depth = dot(mlDepthOfPlace, vec4(particle.position, 1.0));
  particle.alive = particle.alive && depth >= mlSliceDepths.x && depth < mlSliceDepths.y;
#endif
  return particle;
}

vec3 mlTumble(vec3 v, float age) {
  vec4 chance = fract((mlSlotChance + mlBlockChance) * 97.0);
  vec3 axis = mlUnit(chance.xyz - 0.5);
  float angle = mlTumbleRate * age + (mlTumbleRate == 0.0 ? 0.0 : chance.w * 6.2831853);
  return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}
