import type { Environment } from '../../core/environment/atlas.js';
import { SceneNode } from '../../core/scene/node.js';
import { studio } from '../../gl/environment.js';
import { loadEnvironment } from '../../load/environments.js';
import { messageOf, type Job } from '../../load/job.js';
import { Content, type ContentHost } from '../content/content.js';
import type { Stage } from '../viewer/stage.js';
import type { Feature } from './feature.js';

export interface EnvironmentHost extends ContentHost {
  readonly stage: Stage;
  redraw(): void;
}

/** A file that fails leaves the scene lit as if none were named. */
async function load(url: string, job: Job<Environment | null>): Promise<Environment | null> {
  try {
    return await loadEnvironment(url, job);
  } catch (error) {
    job.warn(`${messageOf(error)} The scene is shown without this environment.`);
    return null;
  }
}

/** Content with nothing to draw, so that the file loads as any other does: lazily, with progress and retries. */
class EnvironmentContent extends Content<SceneNode, { environment: string | null }> {
  readonly #file = this.slot<Environment | null>('environment');

  protected override update(): void {
    const { environment } = this.values;
    const isKeyword = environment === 'studio' || environment === 'none';
    const file = this.#file.want(isKeyword ? undefined : this.url('environment'), load);
    (this.host as EnvironmentHost).stage.environment = environment === 'studio' ? studio() : (file ?? undefined);
  }
}

/** Keeps the scene's environment in step with the attribute. */
export function attach(viewer: EnvironmentHost): Feature {
  const content = new EnvironmentContent(viewer, new SceneNode());
  let wanted: unknown;
  const update = (): void => {
    if (viewer.values.environment === wanted) return;
    wanted = viewer.values.environment;
    content.changed();
    content.flush();
  };
  content.attach(viewer.stage);
  update();
  return {
    update,
    dispose() {
      content.detach();
      viewer.stage.environment = undefined;
      viewer.stage.loads.wake();
      viewer.redraw();
    },
  };
}
