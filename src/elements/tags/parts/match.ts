import type { Rule } from '../../../core/assembly/arrangement.js';
import type { PartTree } from '../../../core/assembly/part-tree.js';
import { materialNames } from '../../../core/geometry/model.js';
import { unknown } from '../../../core/scene/loaded-model.js';
import { didYouMean, nearest } from '../../../core/suggest.js';

/** A wrong name is compared with this many of the model's at most. */
const MOST_COMPARED = 20_000;

interface Match extends Pick<Rule, 'nodes' | 'materials'> {
  problems: { name?: string; material?: string };
}

function mismatch(name: string, tree: PartTree): string {
  if (materialNames(tree.model).includes(name))
    return `no part of the model matches it. Did you mean material="${name.slice(0, 80)}"?`;
  const names = tree.names.slice(0, MOST_COMPARED);
  const letters = name.replaceAll('*', '');
  const like =
    nearest(letters, names) ??
    names.find((each) => letters && each.toLowerCase().includes(letters.toLowerCase())) ??
    nearest(letters, names, letters.length / 2);
  const advice = names.length ? didYouMean(like && `"${like.slice(0, 80)}"`) : ' Its parts have no names.';
  return `no part of the model matches it.${advice}`;
}

/** What the `name` and the `material` of a `<scene-part>` match. */
export function matchOf(tree: PartTree, name: string | null, material: string | null): Match {
  const named = name ? tree.match(name) : [];
  const problems: Match['problems'] = {
    name: named.length || (material && !name) ? undefined : mismatch(name ?? '', tree),
  };
  if (!material) return { nodes: named, problems };
  const materials = tree.matchMaterials(material);
  const having = tree.nodesWith(materials);
  const namesIn = (root: number): string[] => tree.familyOf(root).flatMap((node) => tree.materialsOf(node));
  const nodes = name ? named.filter((root) => namesIn(root).some((each) => materials.includes(each))) : having;
  if (!materials.length) {
    const names = materialNames(tree.model);
    problems.material = names.length
      ? unknown('material', material, names).replace('The', 'the')
      : 'the model has no materials with names.';
  } else if (named.length && having.length && !nodes.length) {
    // Where nothing shows it, it is that of another variant, and no mistake.
    const names = [...new Set(named.flatMap(namesIn))].filter(Boolean);
    problems.material = unknown('material', material, names).replace('The model', 'that part');
  }
  return { nodes, materials, problems };
}

/** Says so if moving these materials takes others along. */
export function mixedPart(tree: PartTree, nodes: number[], materials?: string[]): string | undefined {
  const isMixed = (node: number): boolean => tree.materialsOf(node).some((name) => !materials!.includes(name));
  if (!materials || !nodes.some((root) => tree.familyOf(root).some(isMixed))) return undefined;
  return 'a material cannot move alone, so the whole of each part that has it moves.';
}
