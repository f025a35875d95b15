# Writes scan-tile.laz, which scan.js repeats. It needs the packages laspy and lazrs.
import io, pathlib
import laspy, numpy

COPIES, COLUMNS, ROWS = 100, 250, 200
random = numpy.random.default_rng(1)
y, x = numpy.divmod(numpy.arange(COLUMNS * ROWS), COLUMNS)
noise = lambda most: random.integers(0, most, len(x))
scan = laspy.create(point_format=1, file_version="1.2")
fields = {
    "X": 51200000 + x * 40 + noise(4),
    "Y": 540300000 + y * 50 + noise(4),
    "Z": (24000 + 900 * numpy.sin(x * 2 * numpy.pi / COLUMNS) * numpy.sin(y * 2 * numpy.pi / ROWS)).astype(int) + noise(4),
    "intensity": 100 + noise(8),
    "classification": numpy.full(len(x), 2),
    "gps_time": 3e8 + numpy.arange(len(x)) / 1024,
}
scan.points = laspy.ScaleAwarePointRecord.zeros(len(x) * COPIES, header=scan.header)
for name, values in fields.items():
    scan[name] = numpy.tile(values, COPIES)
whole = io.BytesIO()
scan.write(whole, do_compress=True)

# All chunks are the same, so it keeps the header, one chunk and the table.
data = whole.getvalue()
start = int.from_bytes(data[96:100], "little") + 8
table = int.from_bytes(data[start - 8 : start], "little")
pathlib.Path(__file__).with_name("scan-tile.laz").write_bytes(data[: start + (table - start) // COPIES] + data[table:])
