export const panelCss = `
#panel {
  --tp-base-background-color: var(--ml-ground);
  --tp-base-shadow-color: transparent;
  --tp-base-font-family: var(--meshlight-font, system-ui, sans-serif);
  --tp-base-border-radius: 8px;
  --tp-blade-border-radius: 4px;
  --tp-blade-value-width: 148px;
  --tp-container-unit-size: 20px;
  --tp-container-horizontal-padding: 5px;
  --tp-label-foreground-color: color-mix(in srgb, var(--ml-ink) 84%, transparent);
  --tp-container-foreground-color: var(--ml-ink);
  --tp-input-foreground-color: var(--ml-ink);
  --tp-monitor-foreground-color: var(--ml-ink);
  --tp-monitor-background-color: transparent;
  --tp-button-foreground-color: var(--ml-ink);
  ${['button', 'container', 'input']
    .flatMap((part) =>
      Object.entries({ '': 0, '-hover': 5, '-focus': 8, '-active': 12 }).map(
        ([state, extra]) =>
          `--tp-${part}-background-color${state}: color-mix(in srgb, var(--ml-ink) ${(part === 'container' ? 6 : 12) + extra}%, transparent);`,
      ),
    )
    .join('')}
  position: absolute;
  top: 8px;
  right: 8px;
  width: var(--meshlight-panel-width, 264px);
  max-width: calc(100% - 16px);
  max-height: calc(100% - 16px);
  overflow: hidden auto;
  scrollbar-width: thin;
  scrollbar-color: #8889 var(--ml-ground);
  border-radius: 8px;
  box-shadow: 0 2px 10px #0003;
  direction: ltr;
}
#panel.sheet { inset: auto 0 0; width: auto; max-width: none; max-height: 50%; border-radius: 8px 8px 0 0; }
#panel.sheet .tp-lblv:not(.tp-lblv-nol) > .tp-lblv_v { width: 60%; }
#panel.closed { width: auto; }
#panel.closed .tp-rotv_b { padding: 0 28px 0 12px; }
#panel .tp-rotv { line-height: 1.2; font-variant-numeric: tabular-nums; }
#panel .tp-rotv_b { position: sticky; top: 0; z-index: 1; font-weight: 600; background: var(--ml-ground); }
#panel :is(.tp-rotv_c, .tp-fldv_c, .tp-rotv_b, .tp-fldv_b) { transition: none; }
#panel .tp-fldv:not(.tp-fldv-expanded) > .tp-fldv_c { display: none; }
#panel .tp-rotv:not(.tp-rotv-expanded) > :not(.tp-rotv_b) { display: none; }
#panel :is(.tp-rotv-expanded > .tp-rotv_c, .tp-fldv-expanded > .tp-fldv_c) { height: auto !important; }
#panel .tp-lblv:not(.tp-v-hidden) { flex-wrap: wrap; }
#panel .tp-lblv_l { position: relative; min-width: 0; padding-right: 4px; white-space: nowrap; }
#panel :is(.tp-sldv_t, .tp-txtv_k) { touch-action: pan-y; }
#panel .unset { position: absolute; inset: 0 2px 0 auto; width: 16px; padding: 0; border: 0; border-radius: 4px; background: var(--ml-ground); color: inherit; font: 14px/1 sans-serif; cursor: pointer; }
#panel .computed .tp-lblv_l::after { content: ' ƒ'; color: color-mix(in srgb, var(--ml-accent) 50%, var(--ml-ink)); font-weight: 600; }
#panel .computed :is(.tp-lblv_l, .tp-txtv_i) { opacity: 1; }
#panel .computed .tp-txtv_i { background: none; }
#panel .problem { flex: 100%; margin: 0; padding: 3px 4px; color: color-mix(in srgb, #f2555a 45%, var(--ml-ink)); overflow-wrap: anywhere; }
#panel :is(.problem, p.facts):empty { padding: 0; }
#panel .tp-sldv_k::before, #panel .tp-sldv_k::after { background-color: var(--ml-accent); }
#panel .tp-sldv_k::after { border-radius: 50%; }
#panel .tp-hplv_c { background-image: linear-gradient(to right, red, #ff0, lime, cyan, blue, #f0f, red); }
#panel :focus-visible, #panel .tp-ckbv_i:focus-visible + .tp-ckbv_w { outline: 2px solid var(--ml-accent); outline-offset: -2px; }
#panel .tp-ckbv_l { width: fit-content; }
#panel .tp-ckbv_i { width: 100%; height: 100%; z-index: 1; cursor: pointer; }
#panel .buttons { display: flex; gap: 4px; padding: 4px 5px 0; }
#panel .buttons .tp-btnv_b { flex: 1; font-weight: 600; }
#panel progress { display: block; width: calc(100% - 10px); height: 12px; margin: 4px 5px 0; accent-color: var(--ml-accent); }
#panel .facts { margin: 0; padding: 3px 9px; color: var(--ml-ink); line-height: 18px; }
#panel dl.facts { display: grid; grid-template-columns: auto 1fr; column-gap: 8px; }
#panel .histogram:not([hidden]) { display: flex; flex-wrap: wrap; justify-content: space-between; padding: 4px 9px; color: var(--ml-ink); }
#panel .histogram svg { width: 100%; height: 40px; }
#panel .histogram path { fill: currentColor; opacity: 0.6; }
#panel .histogram rect { fill: var(--ml-accent); opacity: 0.45; }
#panel dd { margin: 0; text-align: right; }
#panel .parts { padding-bottom: 4px; color: var(--ml-ink); }
#panel .parts input { display: block; width: calc(100% - 10px); margin: 0 5px 4px; font-family: inherit; }
#panel .parts input::placeholder { color: var(--lbl-fg); }
#panel .parts .tp-btnv_b:disabled { opacity: 0.5; cursor: default; }
#panel .tree { max-height: 192px; margin: 0 5px; overflow: hidden auto; scrollbar-width: thin; }
#panel .tree > div { position: relative; }
#panel [role=treeitem] { position: absolute; left: 0; right: 0; display: flex; height: 24px; line-height: 24px; border-radius: 4px; cursor: pointer; user-select: none; }
#panel [role=treeitem]:hover { background: var(--tp-container-background-color-hover); }
#panel [role=treeitem][aria-selected=true] { background: color-mix(in srgb, var(--ml-accent) 35%, transparent); }
#panel [aria-checked=false] .name { color: var(--lbl-fg); font-style: italic; }
#panel .tree .name { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#panel :is(.twist, .tick) { flex: none; display: grid; place-content: center; width: 24px; }
#panel .twist { width: 16px; }
#panel [aria-expanded] > .twist::before { content: ''; border: 4px solid transparent; border-left: 6px solid; border-right: 0; }
#panel [aria-expanded=true] > .twist::before { rotate: 90deg; }
#panel .tick::before { content: ''; width: 10px; height: 10px; border: 1px solid; border-radius: 3px; }
#panel [aria-checked=true] > .tick::before { background: var(--ml-accent); border-color: var(--ml-accent); box-shadow: inset 0 0 0 1.5px var(--ml-ground); }
#panel textarea { box-sizing: border-box; width: calc(100% - 10px); margin: 4px 5px 0; font: 11px monospace; }
`;
