export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Some numbers for each point, or for each cell. */
export interface DataArray {
  name: string;
  components: number;
  values: Numbers;
}

/** A polyhedron's run of `connectivity` is the count of its faces, and then each face as a count and its points. */
export interface Cells {
  /** As VTK numbers them. */
  types: Uint8Array;
  /** Where each cell starts in `connectivity`, and where the last ends. */
  offsets: Numbers;
  connectivity: Numbers;
}

/** The cells of a simulation, and the fields on them. */
export interface CellGrid {
  /** Three numbers each, in the file's own coordinates. */
  points: Float32Array | Float64Array;
  /** A list or, for a lattice, the counts of its points along i, j and k. */
  cells: Cells | [number, number, number];
  pointData: DataArray[];
  cellData: DataArray[];
  /** Not zero for a cell that is blanked, or is a copy of one in another piece. */
  hidden?: Uint8Array;
}

/** One moment of a series, and the files that hold its parts. */
export interface SeriesStep {
  time: number;
  files: string[];
}
