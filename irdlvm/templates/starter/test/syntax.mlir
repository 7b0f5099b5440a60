// The custom syntax and the generic form are the same program.
// RUN: %{irdlvm} opt %{dialect} "%s" -o "%t.custom"
// RUN: %{irdlvm} opt %{dialect} "%s" --mlir-print-op-generic -o "%t.generic"
// RUN: %{irdlvm} opt %{dialect} "%t.generic" | diff "%t.custom" -

func.func @every_operation(%a: i16, %b: i16) -> (i16, i16, i16) {
  %p = starter.pack %a, %b : !starter.pair<i16>
  %first = starter.first %p : !starter.pair<i16>
  %second = starter.second %p : !starter.pair<i16>
  %distance = starter.distance <unsigned> %p : !starter.pair<i16>
  return %first, %second, %distance : i16, i16, i16
}
