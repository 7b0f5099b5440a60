// For `irdlvm generate`. A terminator here ends the regions of dialects that have none.
func.func @ending() {
  ub.unreachable
}
