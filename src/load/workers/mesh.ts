// The worker, with the readers of the commonest meshes in the same file. It fetches any other reader when it needs it.
import '../../core/formats/obj/read-obj.js';
import '../../core/formats/stl/read-binary-stl.js';
import '../../core/formats/stl/read-text-stl.js';
import '../../core/geometry/crease.js';
import '../worker.js';
