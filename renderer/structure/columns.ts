interface ColumnType<Column> {
  new (buffer: SharedArrayBuffer): Column;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zeroed array in shared memory, so that posting it between the window and a worker copies nothing. */
export function sharedColumn<Column>(type: ColumnType<Column>, length: number): Column {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}
