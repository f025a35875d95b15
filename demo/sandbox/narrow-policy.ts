/**
 * Limits scripts and style sheets to this site. The page's own policy cannot, since it is written before the site's
 * address is known, and in WebKit 'self' matches nothing in a frame with no origin. A policy cannot be taken back.
 */
export function narrowPolicy(): void {
  const site = `'self' ${new URL(location.href).origin}`;
  const policy = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: `script-src ${site} blob: 'unsafe-eval'; style-src ${site} 'unsafe-inline'`,
  });
  document.head.append(policy);
}
