import { outlineOf, paintBox, paintImage } from './box.js';
import { lengthOf, splitList } from './css-values.js';
import { paintMathLines } from './math.js';
import type { Paper } from './paper.js';
import { paintShape } from './svg.js';
import { paintText } from './text.js';

/** What serves only a pointer or a keyboard. */
const CONTROLS = '[part=handle], [part=readout], [part=crosshair], [part=section-handle], input, select, textarea';
const UNTURNED = { transform: 'none', rotate: 'none', scale: 'none' };

/** As they are shown: through shadow roots and slots. */
function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** An element's `rotate`, `scale` and `transform`, where they do more than move it. */
function turnOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix | undefined {
  const [across = 1, down = across] = scale === 'none' ? [] : splitList(scale, ' ').map(Number);
  const turn = new DOMMatrix()
    .rotate(lengthOf(rotate.includes(' ') ? '' : rotate))
    .scale(across, down)
    .multiply(new DOMMatrix(transform));
  return turn.a === 1 && turn.d === 1 && !turn.b && !turn.c ? undefined : turn;
}

/** That turn, about the element's own origin on the paper. */
function aboutOrigin(paper: Paper, element: Element, style: CSSStyleDeclaration, turn: DOMMatrix): DOMMatrix {
  const { x, y } = paper.place(element.getBoundingClientRect());
  const [dx, dy] = splitList(style.transformOrigin, ' ').map((length) => lengthOf(length));
  return new DOMMatrix()
    .translate(x + dx, y + dy)
    .multiply(turn)
    .translate(-x - dx, -y - dy);
}

const isInSvg = (element: Element): boolean => !!(element as Partial<SVGElement>).ownerSVGElement;

function paintUpright(paper: Paper, element: Element, style: CSSStyleDeclaration): void {
  const isVisible = style.visibility === 'visible';
  const boxes = isInSvg(element) ? [] : [...element.getClientRects()].map((rect) => paper.place(rect));
  if (isVisible && isInSvg(element)) paintShape(paper, element as SVGGraphicsElement, style);
  for (const box of isVisible ? boxes : []) paintBox(paper, box, style);
  const clips =
    boxes.length === 1 && style.overflowX !== 'visible' && (style.display !== 'inline' || element.localName === 'svg');
  paper.sheet.group({ clip: clips ? outlineOf(boxes[0], style) : undefined }, () => {
    if (isVisible && boxes.length) {
      paintImage(paper, element, boxes[0]);
      paintMathLines(paper, element, boxes[0], style);
    }
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) paintElement(paper, child as Element);
      else if (child.nodeType === Node.TEXT_NODE && isVisible) paintText(paper, child as Text, element);
    }
  });
}

/** Paints an element and all within it, in the order of the tree. */
export function paintElement(paper: Paper, element: Element): void {
  const style = getComputedStyle(element);
  if (style.display === 'none' || element.matches(CONTROLS)) return;
  const turn = isInSvg(element) || style.display === 'contents' ? undefined : turnOf(style);
  // The page tells only the upright box round what is turned. An animation stands it up, and writes no attribute.
  const upright = turn && element.animate([UNTURNED, UNTURNED], { duration: 1, fill: 'both' });
  const transform = turn && aboutOrigin(paper, element, style, turn);
  paper.sheet.group({ opacity: Number(style.opacity), transform }, () => paintUpright(paper, element, style));
  upright?.cancel();
}
