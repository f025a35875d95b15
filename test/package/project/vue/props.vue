<script setup lang="ts">
import { useTemplateRef } from 'vue';

const model = useTemplateRef('model');
const place = [1, 2, 3];
</script>

<template>
  <sphere-viewer segments="32" :rings="16" kind="ico" panel edges class="wide" style="height: 200px" />
  <sphere-viewer :camera-position="place" cameraTarget="0 1 0" :scale="2" :uniforms="{ height: 1 }" />
  <mesh-viewer ref="model" @camera-change="({ detail }) => detail.position[0]" @click="model?.resetCamera()" />
  <scene-viewer @error="({ detail }) => detail.message"><scene-light :position="[2, 3, 2]" marker /></scene-viewer>

  <!-- @vue-expect-error Not a number. -->
  <sphere-viewer segments="many" />
  <!-- @vue-expect-error No such kind. -->
  <sphere-viewer kind="cube" />
  <!-- @vue-expect-error Not a number. -->
  <sphere-viewer :line-width="true" />
  <!-- @vue-expect-error Not a mesh. -->
  <mesh-viewer mesh="knot.obj" />
  <!-- @vue-expect-error The detail has no such field. -->
  <mesh-viewer @progress="({ detail }) => detail.message" />
</template>
