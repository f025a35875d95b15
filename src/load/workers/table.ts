// The worker, with the reader of tables in the same file. It fetches any other reader when it needs it.
import '../../core/data/read-data.js';
import '../../core/formats/table/point-cloud.js';
import '../../core/formats/table/read-table.js';
import '../worker.js';
