import { marked } from 'marked';

export function codeBlocks(markdown) {
  const blocks = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void (token.type === 'code' && blocks.push(token)));
  return blocks;
}
