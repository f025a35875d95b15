// Reads signatures and doc comments from the syntax alone, which is quick; the linter demands written return types.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root } from '../lib/bundling.js';

// Importing it as a module would first scan all of it for export names.
const ts = createRequire(import.meta.url)('typescript');

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();
const textOf = (node) => node && oneLine(node.getText());
const commentOf = (node) => oneLine(ts.getTextOfJSDocComment(node.jsDoc?.at(-1)?.comment) ?? '');
const hasFlag = (node, flags) => !!(ts.getCombinedModifierFlags(node) & flags);

function isPublic(member) {
  const { Override, NonPublicAccessibilityModifier } = ts.ModifierFlags;
  if (member.name && ts.isPrivateIdentifier(member.name)) return false;
  const isInternal = ts.getJSDocTags(member).some((tag) => tag.tagName.text === 'internal');
  return !isInternal && !ts.isSetAccessor(member) && !hasFlag(member, Override | NonPublicAccessibilityModifier);
}

function readParameter(parameter) {
  return {
    name: ts.isIdentifier(parameter.name) ? parameter.name.text : 'options',
    type: textOf(parameter.type),
    optional: !!(parameter.questionToken ?? parameter.initializer),
    rest: !!parameter.dotDotDotToken,
  };
}

function readMember(node) {
  const name = node.name?.text ?? 'constructor';
  const common = { name, description: commentOf(node), type: textOf(node.type) };
  if (node.parameters && !ts.isGetAccessor(node)) {
    const isStatic = hasFlag(node, ts.ModifierFlags.Static);
    return { ...common, kind: 'method', static: isStatic, parameters: node.parameters.map(readParameter) };
  }
  const hasSetter = node.parent.members.some((other) => ts.isSetAccessor(other) && other.name.text === name);
  const readonly = ts.isGetAccessor(node) ? !hasSetter : hasFlag(node, ts.ModifierFlags.Readonly);
  return { ...common, kind: 'field', readonly, optional: !!node.questionToken };
}

/** The class, interface, type or function of that name in a file of src/, without what is internal. */
export function readDeclaration(file, name) {
  const path = join(root, 'src', file);
  const { statements } = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const node = statements.find((statement) => statement.name?.text === name);
  if (!node) throw new Error(`src/${file} no longer declares ${name}.`);
  if (ts.isFunctionDeclaration(node)) return readMember(node);
  const members = node.members?.filter(isPublic).map(readMember);
  return { name, description: commentOf(node), type: textOf(node.type), members };
}
