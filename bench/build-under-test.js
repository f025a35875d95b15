import { join, resolve } from 'node:path';

/** The folder of the build that the meshlight side runs. It is in the environment, so that child processes get it too. */
export const distFolder = () => process.env.MESHLIGHT_DIST ?? join(import.meta.dirname, '../dist');

/** A row whose only peer is meshlight itself, as built in another dist folder. */
export const againstBuild = (row, folder) => ({
  ...row,
  async sides() {
    const { meshlight } = await row.sides();
    async function otherBuild() {
      process.env.MESHLIGHT_DIST = resolve(folder);
      return meshlight().finally(() => delete process.env.MESHLIGHT_DIST);
    }
    return { meshlight, 'the other build': otherBuild };
  },
  comparisons: [...new Set(row.comparisons.map(({ metric }) => metric))].map((metric) => ({
    metric,
    peer: 'the other build',
  })),
});
