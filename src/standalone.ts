// It notes this script's address, which is known only now.
import 'meshlight:occt';
import * as meshlight from './index.js';

// A classic script has no exports. It adds a global only when asked: <script src="…" data-global="meshlight">.
const name = globalThis.document?.currentScript?.dataset.global;
if (name) Object.assign(globalThis, { [name]: meshlight });
